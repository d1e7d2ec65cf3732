import { html, nothing } from 'lit';
import { email } from '../../../registry/blocks/email.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { columnStyles } from '../../base/columns.js';
import type { Phrase } from '../../base/phrase.js';
import { addressesFor } from '../../markdown/addresses.js';
import { inline } from '../../markdown/inline.js';
import { inlineStyles } from '../../markdown/inline.styles.js';
import { patch } from '../../markdown/patch.js';
import { proseStyles } from '../../markdown/prose.js';
import { richTextStyles } from '../../markdown/rich-text.styles.js';
import { emailStrings } from './email.strings.js';
import { emailStyles } from './email.styles.js';
import { sanitize } from './sanitize.js';

/** A body is read whole each time, so past this length it is read again only when it has grown by an eighth. */
const shortBody = 4000;

/** A table's columns depend on all of its rows, so it waits for its end. */
function withoutOpenTable(source: string): string {
  const open: number[] = [];
  for (const { index, 1: closes } of source.matchAll(/<(\/?)table\b/gi))
    if (closes) open.pop();
    else open.push(index);
  return source.slice(0, open[0]);
}

/**
 * An email. Its HTML is reduced to formatting, links and images.
 *
 * @csspart base
 * @csspart title - The subject.
 * @csspart prose - The body.
 */
export class GenuiEmail extends blockElement(email) {
  static override styles = [baseStyles, proseStyles, inlineStyles, columnStyles, richTextStyles, emailStyles];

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
    const parties = (late: boolean): unknown => {
      const sender = this.late.has('from') === late && from;
      const recipients = this.late.has('to') === late && (Array.isArray(to) ? to.join(', ') : to);
      return sender || recipients
        ? html`<dl>
            ${this.#party(emailStrings.emailFrom, sender)}${this.#party(emailStrings.emailTo, recipients)}
          </dl>`
        : nothing;
    };
    this.#drawBody();
    return this.whenLoaded(
      html`<div class="panel" part="base">
        <h3 class="title" part="title"><bdi>${inline(this, subject)}</bdi></h3>
        ${parties(false)}${this.#body}${this.status.streaming ? nothing : parties(true)}
      </div>`,
    );
  }

  #party(label: Phrase, value: string | false | undefined): unknown {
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
      source = withoutOpenTable(source).replace(/<(\/|\/?[a-z][^<>\n]{0,2000})?$|&#?\w{0,31}$/i, '');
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
