import { nothing } from 'lit';
import { hasBlocks, type PageVersion } from '../../../src/chat/state/conversation.js';
import { maxTitleLength } from '../../../src/chat/state/state.js';
import { button } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { focusIn, renderTextForm } from '../text-form.js';
import type { TurnHost } from './turn-host.js';

const outcomeStrings = {
  saved: chatStrings.answerSaved,
  full: chatStrings.noRoomToSave,
  fileTooLarge: chatStrings.fileTooLargeToSave,
  failed: chatStrings.answerNotSaved,
};

/** The button that saves an answer, and the form for its name. */
export class SavingView {
  #naming: PageVersion | undefined;

  constructor(private readonly host: TurnHost) {}

  renderButton(version: PageVersion): unknown {
    const { host } = this;
    const canSave = host.context.client.state.features?.saving && host.turn.index !== undefined;
    if (!canSave || version.state !== 'whole' || !hasBlocks(version)) return nothing;
    return button({ icon: 'save', label: host.say(chatStrings.save), class: 'quiet save' }, async () => {
      this.#naming = version;
      await focusIn(host, '[part=save-form] textarea');
      host.renderRoot.querySelector<HTMLTextAreaElement>('[part=save-form] textarea')?.select();
    });
  }

  renderForm(version: PageVersion): unknown {
    if (this.#naming !== version) return nothing;
    return renderTextForm(this.host, {
      part: 'save-form',
      label: chatStrings.answerName,
      submitLabel: chatStrings.saveAnswer,
      value: this.host.turn.origin ? '' : version.message.split('\n')[0]!.slice(0, maxTitleLength),
      maxLength: maxTitleLength,
      submit: (title) => void (title && this.#save(version, title)),
      cancel: () => this.#close(),
    });
  }

  async #save(version: PageVersion, title: string): Promise<void> {
    const { host } = this;
    const { savedAnswers, thread } = host.context.client;
    this.#close();
    const outcome = await savedAnswers.save(thread, host.turn, version, title);
    host.flash(host.say(outcomeStrings[outcome]));
  }

  #close(): void {
    this.#naming = undefined;
    void focusIn(this.host, '.save');
  }
}
