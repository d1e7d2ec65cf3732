import { html, nothing } from 'lit';
import { readFormMessage } from '../../../src/actions/form-message.js';
import { shownVersion, type PageVersion } from '../../../src/chat/state/conversation.js';
import type { Attachment } from '../../../src/wire/turn.js';
import { download } from '../../base/download.js';
import { iconButton } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { fileChip, sheetSummaries } from '../file-chip.js';
import { focusIn, renderTextForm } from '../text-form.js';
import type { TurnHost } from './turn-host.js';

function renderSummary(message: string): unknown {
  const [heading, lines] = readFormMessage(message).summary.split(/(\n[^]*)/);
  return html`<span class="summary"><b>${heading}</b>${lines}</span>`;
}

/** What the reader sent, with its files, and the form in which they can edit it. */
export class MessageView {
  #editing = false;

  constructor(private readonly host: TurnHost) {}

  render(
    { message, attachments }: PageVersion,
    { isEditable, isUnsent }: { isEditable: boolean; isUnsent: boolean },
  ): unknown {
    const { host } = this;
    const files = attachments
      ? html`<div class="files">
          ${attachments.map((file) => this.#renderFile(file))}${sheetSummaries(this.host, attachments)}
        </div>`
      : nothing;
    if (this.#editing) return html`${files}${this.#renderForm(message, !!attachments)}`;
    const text = host.turn.origin === 'form' ? renderSummary(message) : message;
    const label = host.say(chatStrings.editMessage);
    return html`${files}
      <div class="said" ?hidden=${!message}>
        <p part="message" class=${isUnsent ? 'unsent' : ''}>
          <span class="visually-hidden">${host.say(chatStrings.youSaid)}</span
          ><span class="text" dir="auto">${text}</span>
        </p>
        ${iconButton('rename', label, () => this.#edit(true), { class: 'quiet edit', hidden: !isEditable })}
      </div>`;
  }

  /** For when a later turn has come, so that this one can no longer change. What was typed goes to the composer. */
  closeEditor(): void {
    if (!this.#editing) return;
    const { renderRoot, context, turn } = this.host;
    const typed = renderRoot.querySelector<HTMLTextAreaElement>('[part=editor] textarea')?.value.trim();
    this.#editing = false;
    if (typed && typed !== shownVersion(turn).message) context.client.returnText(typed);
  }

  #edit(editing: boolean): void {
    this.#editing = editing;
    void focusIn(this.host, editing ? '[part=editor] textarea' : '.edit');
  }

  #renderForm(value: string, mayBeBlank: boolean): unknown {
    const { host } = this;
    const submit = (text: string): void => {
      if (!text && !mayBeBlank) return;
      this.#editing = false;
      host.requestUpdate();
      host.context.focusInput();
      void host.context.client.retry(host.turn, text);
    };
    return renderTextForm(host, {
      part: 'editor',
      label: chatStrings.editMessage,
      submitLabel: chatStrings.sendMessage,
      value,
      submit,
      cancel: () => this.#edit(false),
    });
  }

  #renderFile(file: Attachment): unknown {
    const { host } = this;
    const { files } = host.context.client;
    const values = { name: file.name };
    // With no type of its own, the file cannot open as a page of this origin.
    const save = (): Promise<void> =>
      files.fetch(file.id).then(
        (content) => download(new Blob([content], { type: 'application/octet-stream' }), file.name),
        () => host.flash(host.say(chatStrings.fileUnavailable, values)),
      );
    return html`<button
      class="chip"
      part="attachment"
      type="button"
      aria-label=${host.say(chatStrings.downloadFile, values)}
      @click=${save}
    >
      ${fileChip(file, files)}
    </button>`;
  }
}
