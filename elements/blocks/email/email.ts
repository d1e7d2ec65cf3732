import { html, nothing } from 'lit';
import { email } from '../../../registry/blocks/email.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import type { Phrase } from '../../base/phrase.js';
import { addressesFor } from '../../shared/markdown/addresses.js';
import { patch } from '../../shared/markdown/patch.js';
import { proseStyles } from '../../shared/markdown/prose.js';
import { richTextStyles } from '../../shared/markdown/rich-text.styles.js';
import { emailStrings } from './email.strings.js';
import { emailStyles } from './email.styles.js';
import { sanitize } from './sanitize.js';

/** A body is read whole each time, so past this length it is read again only when it has grown by an eighth. */
const shortBody = 4000;

/**
 * An email. Its HTML is reduced to formatting, links and images.
 *
 * @csspart base
 * @csspart title - The subject.
 * @csspart prose - The body.
 */
export class GenuiEmail extends blockElement(email) {
  static override styles = [baseStyles, proseStyles, richTextStyles, emailStyles];

  readonly #body = Object.assign(document.createElement('div'), {
    className: 'prose',
    part: 'prose',
    dir: 'auto',
  });
  readonly #addresses = addressesFor(this, this.#body);
  #drawn = '';
  #environment: unknown;

  protected override render(): unknown {
    const { subject, from, to } = this;
    const recipients = Array.isArray(to) ? to.join(', ') : to;
    this.#drawBody();
    return html`<div class="panel" part="base">
      <h3 class="title" part="title"><bdi>${subject}</bdi></h3>
      ${from || recipients ? html`<dl>${this.#party(emailStrings.emailFrom, from)}${this.#party(emailStrings.emailTo, recipients)}</dl>` : nothing}
      ${this.#body}
    </div>`;
  }

  #party(label: Phrase, value: string | undefined): unknown {
    return value
      ? html`<dt>${this.say(label)}</dt>
          <dd><bdi>${value}</bdi></dd>`
      : nothing;
  }

  #drawBody(): void {
    const { environment, status } = this;
    let source = String(this.html ?? '');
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

declare global {
  interface HTMLElementTagNameMap {
    'genui-email': GenuiEmail;
  }
}
