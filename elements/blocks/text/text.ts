import { html, nothing, type PropertyDeclarations } from 'lit';
import { textBlock } from '../../../registry/blocks/text-block.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { Prose, proseStyles } from '../../markdown/prose.js';
import { textStyles } from './text.styles.js';

/**
 * Markdown, drawn as it arrives. A tone other than `neutral` makes it a callout.
 *
 * @csspart base
 * @csspart prose - The drawn Markdown.
 * @csspart code
 * @csspart language - The label of a block of code.
 * @csspart copy - Its button.
 * @csspart alert
 * @csspart source - A footnote or a numbered source.
 */
export class GenuiText extends blockElement(textBlock) {
  static override properties: PropertyDeclarations = { streaming: { type: Boolean } };

  static override styles = [baseStyles, proseStyles, textStyles];

  /** Set it while `text` is growing outside a `<genui-stream>`, so that half-typed syntax stays hidden. */
  declare streaming: boolean | undefined;

  readonly #prose = new Prose(this);

  protected override render(): unknown {
    const prose = this.#prose.render(this.text, this.streaming);
    const toned = this.tone && this.tone !== 'neutral';
    // A tone that comes after the text only tints it, as a box would move it.
    const classes = toned ? `${this.tone} ${this.late.has('tone') ? '' : 'boxed'}` : '';
    return html`<div part="base" role=${toned ? 'note' : nothing} class=${classes}>${prose}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-text': GenuiText;
  }
}
