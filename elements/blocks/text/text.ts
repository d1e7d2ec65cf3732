import { html, type PropertyDeclarations } from 'lit';
import { textBlock } from '../../../registry/blocks/text-block.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { Prose, proseStyles } from '../../shared/markdown/prose.js';
import { textStyles } from './text.styles.js';

/**
 * Markdown, drawn as it arrives. A tone other than `neutral` makes it a callout.
 *
 * @csspart base
 * @csspart prose - The drawn Markdown.
 */
export class GenuiText extends blockElement(textBlock) {
  static override properties: PropertyDeclarations = { streaming: { type: Boolean } };

  static override styles = [baseStyles, proseStyles, textStyles];

  /** Set it while `text` is growing outside a `<genui-stream>`, so that half-typed syntax stays hidden. */
  declare streaming: boolean | undefined;

  readonly #prose = new Prose(this);

  protected override render(): unknown {
    const prose = this.#prose.render(this.text, this.streaming);
    return this.tone && this.tone !== 'neutral'
      ? html`<div part="base" role="note" class=${this.tone}>${prose}</div>`
      : html`<div part="base">${prose}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-text': GenuiText;
  }
}
