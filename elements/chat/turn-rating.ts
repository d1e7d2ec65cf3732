import { html, nothing } from 'lit';
import { maxCommentLength, type Rating } from '../../src/answer/turn.js';
import { chatStrings } from './chat.strings.js';
import type { PageVersion } from './conversation.js';
import { icon } from './icons.js';
import { focusIn, renderTextForm } from './text-form.js';
import type { GenuiTurn } from './turn.js';

/** The buttons that rate an answer, and the form for a comment. A rating shows once the server has it. */
export class RatingView {
  #commenting: PageVersion | undefined;
  /** Ratings reach the server in the order in which they were given. */
  #sending: Promise<unknown> = Promise.resolve();

  constructor(private readonly host: GenuiTurn) {}

  renderButtons(version: PageVersion): unknown {
    const { host } = this;
    if (!host.owner.takesRatings || host.turn.index === undefined || !version.length) return nothing;
    const button = (rating: Rating, label: string): unknown =>
      html`<button
        class="quiet rate"
        type="button"
        aria-label=${label}
        title=${label}
        aria-pressed=${version.rating === rating}
        @click=${({ detail }: MouseEvent) => detail < 2 && this.#rate(version, version.rating === rating ? undefined : rating)}
      >
        ${icon(rating)}
      </button>`;
    return html`${button('good', host.say(chatStrings.rateGood))}${button('bad', host.say(chatStrings.rateBad))}`;
  }

  renderForm(version: PageVersion): unknown {
    if (this.#commenting !== version) return nothing;
    return renderTextForm(this.host, {
      part: 'comment',
      label: chatStrings.ratingComment,
      submitLabel: chatStrings.sendComment,
      maxLength: maxCommentLength,
      submit: (comment) => void this.#comment(version, comment),
      cancel: () => this.#close(),
    });
  }

  async #rate(version: PageVersion, rating: Rating | undefined): Promise<void> {
    if (!(await this.#send(version, rating))) return;
    this.#commenting = rating && version;
    this.host.requestUpdate();
    await this.host.updateComplete;
    this.host.renderRoot.querySelector('[part=comment]')?.scrollIntoView({ block: 'nearest' });
  }

  async #comment(version: PageVersion, comment: string): Promise<void> {
    if (!(await this.#send(version, version.rating, comment))) return;
    this.#close();
    this.host.flash(this.host.say(chatStrings.ratingSent));
  }

  #close(): void {
    this.#commenting = undefined;
    void focusIn(this.host, '.rate[aria-pressed=true]');
  }

  async #send(version: PageVersion, rating: Rating | undefined, comment?: string): Promise<boolean> {
    const { host } = this;
    const sent = await (this.#sending = this.#sending.then(() =>
      host.owner.rate(host.turn, version, rating, comment),
    ));
    if (!sent) host.flash(host.say(chatStrings.notSent));
    return !!sent;
  }
}
