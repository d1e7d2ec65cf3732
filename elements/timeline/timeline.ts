import { html } from 'lit';
import { timeline } from '../../registry/blocks/timeline.js';
import { blockElement } from '../core/block-element.js';

export class GenuiTimeline extends blockElement(timeline) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-timeline': GenuiTimeline;
  }
}
