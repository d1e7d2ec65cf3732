import { html, nothing, type PropertyDeclarations } from 'lit';
import { textBlock } from '../../../registry/blocks/text-block.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { Prose, proseStyles } from '../../markdown/prose.js';
import { titled } from '../../shared/titled.js';
import { textStyles } from './text.styles.js';

const ring = 'M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20';
const toneIcons: Record<string, string> = {
  info: `${ring}M12 16v-4M12 8h0`,
  success: `${ring}M8 12l3 3 5-6`,
  warning: 'M12 3 2 21h20zM12 10v4M12 17.5h0',
  danger: `${ring}M12 8v4M12 16h0`,
};

/**
 * Markdown, drawn as it arrives. A tone other than `neutral` makes it a callout.
 *
 * @csspart base
 * @csspart title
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
    const path = toned && !this.late.has('tone') && toneIcons[this.tone!];
    const icon = path ? html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>` : nothing;
    return html`<div part="base" title="" role=${toned ? 'note' : nothing} class=${classes}>
      ${icon}
      <div>${titled(this, prose)}</div>
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-text': GenuiText;
  }
}
