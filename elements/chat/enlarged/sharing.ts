import { html, nothing } from 'lit';
import type { SavedAnswerInfo } from '../../../src/wire/operations.js';
import type { Phrase } from '../../base/phrase.js';
import { button } from '../button.js';
import type { ChatElement } from '../chat-element.js';
import { chatStrings } from '../chat.strings.js';
import { copyText } from '../clipboard.js';
import { focusIn } from '../text-form.js';

/** The query parameter in which a link names a shared answer. */
export const linkParameter = 'genui-answer';

/** Tells the owner of a saved answer what a link gives away, and makes or withdraws that link. */
export class SharingView {
  #isOpen = false;
  #status: Phrase | undefined;

  constructor(
    private readonly host: ChatElement,
    readonly id: string,
  ) {}

  renderButton({ shared }: SavedAnswerInfo): unknown {
    const { host } = this;
    const label = host.say(shared ? chatStrings.isShared : chatStrings.share);
    return button({ icon: 'link', label, expanded: this.#isOpen }, () => {
      this.#isOpen = !this.#isOpen;
      this.#report(undefined);
    });
  }

  render({ link, shares_rows }: SavedAnswerInfo): unknown {
    const { host } = this;
    if (!this.#isOpen) return nothing;
    const command = (phrase: Phrase, act: () => unknown, look = 'quiet urged'): unknown =>
      button({ label: host.say(phrase), class: look, once: true }, act);
    const url = link && this.#urlOf(link);
    const commands = url
      ? html`<input readonly dir="ltr" aria-label=${host.say(chatStrings.sharedLink)} .value=${url} />
          ${command(chatStrings.copyLink, async () => this.#report(await copyText(url)))}
          ${command(chatStrings.stopSharing, () => this.#share(false), 'quiet danger')}`
      : command(chatStrings.createLink, () => this.#share(true));
    return html`<div part="sharing">
      <p class="muted">${host.say(chatStrings.sharingExplained)}</p>
      ${shares_rows ? html`<p class="muted warning">${host.say(chatStrings.sharingRows)}</p>` : nothing}
      <div class="commands">
        ${commands}<span class="muted" role="status">${this.#status && host.say(this.#status)}</span>
      </div>
    </div>`;
  }

  /** The page's own query is left out, as it may hold what is the owner's alone. */
  #urlOf(link: string): string {
    const url = new URL(this.host.shareUrl || location.origin + location.pathname, location.href);
    url.searchParams.set(linkParameter, link);
    return url.href;
  }

  async #share(shared: boolean): Promise<void> {
    const isDone = await this.host.client!.savedAnswers.change({ id: this.id, shared });
    this.#report(isDone ? undefined : chatStrings.historyFailed);
    await focusIn(this.host, '[part=sharing] button');
  }

  #report(status: Phrase | undefined): void {
    this.#status = status;
    this.host.requestUpdate();
  }
}
