import { nothing } from 'lit';
import type { PageVersion } from '../../../src/chat/state/conversation.js';
import { maxCommentLength, type Rating } from '../../../src/wire/turn.js';
import type { Phrase } from '../../base/phrase.js';
import { iconButton } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { focusIn, renderTextForm } from '../text-form.js';
import type { TurnHost } from './turn-host.js';

/** The buttons that rate an answer, and the form for a comment. A rating shows once the server has it. */
export class RatingView {
  #commenting: PageVersion | undefined;

  constructor(private readonly host: TurnHost) {}

  renderButtons(version: PageVersion): unknown {
    const { host } = this;
    if (!host.context.client.state.features?.feedback || host.turn.index === undefined || !version.length)
      return nothing;
    const button = (rating: Rating, phrase: Phrase): unknown => {
      const pressed = version.rating === rating;
      const toggle = (): unknown => this.#rate(version, pressed ? undefined : rating);
      return iconButton(rating, host.say(phrase), toggle, { pressed, once: true });
    };
    return [button('good', chatStrings.rateGood), button('bad', chatStrings.rateBad)];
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
    void focusIn(this.host, '[aria-pressed=true]');
  }

  async #send(version: PageVersion, rating: Rating | undefined, comment?: string): Promise<boolean> {
    const { host } = this;
    const sent = await host.context.client.thread.rate(host.turn, version, rating, comment);
    if (!sent) host.flash(host.say(chatStrings.notSent));
    return sent;
  }
}
