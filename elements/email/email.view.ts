import { css, html, nothing } from 'lit';
import type { Phrase } from '../core/phrase.js';
import { token } from '../core/tokens.js';
import { blockStrings } from '../strings/blocks.js';
import { addressesFor, type Addresses } from '../text/addresses.js';
import { patch } from '../text/patch.js';
import { proseStyles } from '../text/prose.js';
import { richTextStyles } from '../text/rich-text.styles.js';
import type { GenuiEmail } from './email.js';
import { sanitize } from './sanitize.js';

/** A body is read whole each time, so past this length it is read again only when it has grown by an eighth. */
const shortBody = 4000;

export default class EmailView {
  static readonly styles = [
    proseStyles,
    richTextStyles,
    css`
      dl {
        display: grid;
        grid-template-columns: minmax(3.5em, max-content) minmax(0, 1fr);
        gap: 0 0.5em;
        margin: 0.25em 0 0;
        font-size: 0.8125em;
      }
      dt {
        color: ${token('text-muted')};
      }
      dd {
        margin: 0;
      }
      .prose {
        margin-top: ${token('gap')};
        padding-top: ${token('gap')};
        overflow: clip;
        border-top: 1px solid ${token('border')};
        font-size: 0.875em;
      }
      .prose p {
        white-space: normal;
      }
      .prose table {
        margin-top: 0.5em;
      }
      .plain {
        white-space: pre-line;
      }
    `,
  ];

  readonly #body = Object.assign(document.createElement('div'), {
    className: 'prose',
    part: 'prose',
    dir: 'auto',
  });
  readonly #addresses: Addresses;
  #drawn = '';
  #environment: unknown;

  constructor(private readonly host: GenuiEmail) {
    this.#addresses = addressesFor(host, this.#body);
  }

  render(): unknown {
    const { subject, from, to } = this.host;
    const recipients = Array.isArray(to) ? to.join(', ') : to;
    this.#drawBody();
    return html`<div class="panel" part="base">
      <h3 class="title" part="title"><bdi>${subject}</bdi></h3>
      ${from || recipients ? html`<dl>${this.#party(blockStrings.emailFrom, from)}${this.#party(blockStrings.emailTo, recipients)}</dl>` : nothing}
      ${this.#body}
    </div>`;
  }

  #party(label: Phrase, value: string | undefined): unknown {
    return value
      ? html`<dt>${this.host.say(label)}</dt>
          <dd><bdi>${value}</bdi></dd>`
      : nothing;
  }

  #drawBody(): void {
    const { environment, status } = this.host;
    let source = String(this.host.html ?? '');
    if (status.streaming) {
      const { length } = this.#drawn;
      if (length > shortBody && source.length >= length && source.length < length * 1.125) return;
      // The parser hides any other half-typed tag.
      source = source.replace(/<\/?$|&#?\w{0,31}$/, '');
    }
    if (source === this.#drawn && environment === this.#environment) return;
    this.#drawn = source;
    this.#environment = environment;
    // With no tag that breaks a line, the model has written its line breaks as they are.
    this.#body.classList.toggle('plain', !/<(p|br|div|li|tr|h\d)\b/i.test(source));
    patch(this.#body, sanitize(source, this.#addresses));
  }
}
