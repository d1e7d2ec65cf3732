import { css, html, type PropertyDeclarations } from 'lit';
import { textBlock } from '../../registry/blocks/text-block.js';
import { baseStyles } from '../core/base.styles.js';
import { blockElement } from '../core/block-element.js';
import { token } from '../core/tokens.js';
import { Prose, proseStyles } from './prose.js';

/**
 * Markdown, drawn as it arrives. A tone other than `neutral` makes it a callout.
 *
 * @csspart base
 * @csspart prose - The drawn Markdown.
 */
export class GenuiText extends blockElement(textBlock) {
  static override properties: PropertyDeclarations = { streaming: { type: Boolean } };

  static override styles = [
    baseStyles,
    proseStyles,
    css`
      /* Inside a card, it matches the card's body. */
      [part='base'] {
        font-size: var(--_genui-text-size, 1em);
      }
      [role] {
        padding: 0.75em ${token('padding')};
        border: 1px solid color-mix(in srgb, var(--tone) 30%, transparent);
        border-radius: ${token('radius')};
        background: color-mix(in srgb, var(--tone) 7%, transparent);
        font-size: 0.875em;
      }
      .info {
        --tone: ${token('accent')};
      }
      .success {
        --tone: ${token('success')};
      }
      .warning {
        --tone: ${token('warning')};
      }
      .danger {
        --tone: ${token('danger')};
      }
    `,
  ];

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
