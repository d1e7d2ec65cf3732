import { html, nothing } from 'lit';
import { readFormMessage } from '../../src/actions/form-message.js';
import type { Attachment } from '../../src/answer/turn.js';
import { chatStrings } from './chat.strings.js';
import type { PageVersion } from './conversation.js';
import { fileChip } from './file-chip.js';
import { icon } from './icons.js';
import { focusIn, renderTextForm } from './text-form.js';
import type { GenuiTurn } from './turn.js';

function renderSummary(message: string): unknown {
  const [heading, lines] = readFormMessage(message).summary.split(/(\n[^]*)/);
  return html`<span class="summary"><b>${heading}</b>${lines}</span>`;
}

/** What the reader sent, with its files, and the form in which they can edit it. */
export class MessageView {
  #editing = false;

  constructor(private readonly host: GenuiTurn) {}

  render(
    { message, attachments }: PageVersion,
    { editable, unsent }: { editable: boolean; unsent: boolean },
  ): unknown {
    const { host } = this;
    const files = attachments
      ? html`<div class="files">${attachments.map((file) => this.#renderFile(file))}</div>`
      : nothing;
    if (this.#editing) return html`${files}${this.#renderForm(message, !!attachments)}`;
    const text = host.turn.origin === 'form' ? renderSummary(message) : message;
    const label = host.say(chatStrings.editMessage);
    return html`${files}
      <div class="said" ?hidden=${!message}>
        <p part="message" class=${unsent ? 'unsent' : ''}>
          <span class="visually-hidden">${host.say(chatStrings.youSaid)}</span
          ><span class="text" dir="auto">${text}</span>
        </p>
        <button
          class="quiet edit"
          type="button"
          aria-label=${label}
          title=${label}
          ?hidden=${!editable}
          @click=${() => this.#edit(true)}
        >
          ${icon('rename')}
        </button>
      </div>`;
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
      host.owner.retry(host.turn, text);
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
    const { files } = host.owner;
    const values = { name: file.name };
    const download = (): Promise<void> =>
      files.download(file).catch(() => host.flash(host.say(chatStrings.fileUnavailable, values)));
    return html`<button
      class="chip"
      part="attachment"
      type="button"
      aria-label=${host.say(chatStrings.downloadFile, values)}
      @click=${download}
    >
      ${fileChip(file, files)}
    </button>`;
  }
}
