import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ChatClient } from '../../../src/chat/client.js';
import { activeVersion } from '../../../src/chat/state/state.js';
import { formatOf, maxBytesOf, mediaTypes, otherExtensions } from '../../../src/model/files.js';
import type { Attachment } from '../../../src/wire/turn.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { iconButton } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { fileChip, sheetSummaries } from '../file-chip.js';
import { isSubmitKey } from '../keys.js';

/** Why the files that were last added are not in the composer. */
function renderRefusals(host: GenuiElement, { state: { refusals }, uploads }: ChatClient): unknown {
  const types = uploads.types.map((type) => formatOf(type).toUpperCase()).join(', ');
  const sentences = refusals.map(({ name, type, reason }) =>
    host.say(chatStrings[reason], { name, size: maxBytesOf(type) / 1e6, types }),
  );
  return html`<p class=${refusals.length ? 'muted refusal' : 'visually-hidden'} role="alert">
    ${sentences.join('\n')}
  </p>`;
}

function renderFiles(host: GenuiElement, { state, uploads, files }: ChatClient): unknown {
  const remove = (item: Attachment): void => {
    uploads.remove(item);
    host.renderRoot.querySelector<HTMLElement>('.round.attach')?.focus();
  };
  const chips = state.files.map(
    (item) =>
      html`<div class="chip" part="attachment" aria-busy=${!item.id}>
        ${fileChip(item, files)}
        ${iconButton('close', host.say(chatStrings.removeFile, { name: item.name }), () => remove(item))}
      </div>`,
  );
  return chips.length ? html`<div class="files">${chips}${sheetSummaries(host, state.files)}</div>` : nothing;
}

function renderAttach(host: GenuiElement, { uploads }: ChatClient): unknown {
  if (!uploads.types.length) return nothing;
  const formats = Object.entries({
    ...mediaTypes,
    ...Object.fromEntries(
      Object.entries(otherExtensions).map(([name, format]) => [name, mediaTypes[format]]),
    ),
  });
  const accept = formats.flatMap(([extension, type]) =>
    uploads.types.includes(type) ? [`.${extension}`, type] : [],
  );
  const add = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    uploads.add(input.files!);
    input.value = '';
  };
  const choose = (): void => host.renderRoot.querySelector<HTMLElement>('[type=file]')!.click();
  return html`<input type="file" multiple hidden accept=${accept.join()} @change=${add} />
    ${iconButton('attach', host.say(chatStrings.attachFiles), choose, { class: 'round attach', part: 'attach' })}`;
}

/** The input, and one button that sends or stops, so that it keeps the focus. */
export function renderComposer(host: GenuiElement, client: ChatClient): unknown {
  const { state, uploads } = client;
  const { draft, files, awaitingUploads = false } = state;
  const isBusy = awaitingUploads || !!activeVersion(state);
  const onKey = (event: KeyboardEvent): void => {
    if (!isSubmitKey(event)) return;
    event.preventDefault();
    void client.submit();
  };
  // Cells that are copied from a spreadsheet come as text, with a picture of them beside it.
  const onPaste = (event: ClipboardEvent): void => {
    const { files, types } = event.clipboardData!;
    if (
      !uploads.types.length ||
      !files.length ||
      (types.includes('text/html') && types.includes('text/plain'))
    )
      return;
    event.preventDefault();
    uploads.add(files);
  };
  const look = { class: 'round', part: 'send', once: true };
  const sendOrStop = isBusy
    ? iconButton('stop', host.say(chatStrings.stopAnswer), () => client.stop(), look)
    : iconButton('send', host.say(chatStrings.sendMessage), () => client.submit(), {
        ...look,
        disabled: !draft.trim() && !files.length,
      });

  return html`${renderRefusals(host, client)}
    <div part="composer">
      ${renderFiles(host, client)}
      <div class="grow" data-text=${draft}>
        <textarea
          part="input"
          rows="1"
          dir=${draft ? 'auto' : nothing}
          enterkeyhint="send"
          aria-label=${host.say(chatStrings.message)}
          placeholder=${host.say(chatStrings.messagePlaceholder)}
          ?readonly=${awaitingUploads}
          .value=${live(draft)}
          @input=${({ target }: Event) => client.setDraft((target as HTMLTextAreaElement).value)}
          @keydown=${onKey}
          @paste=${onPaste}
        ></textarea>
      </div>
      ${renderAttach(host, client)} ${sendOrStop}
    </div>`;
}
