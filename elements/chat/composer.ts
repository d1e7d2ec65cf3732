import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { mediaTypes, otherExtensions } from '../../src/model/files.js';
import type { GenuiChat } from './chat.js';
import { chatStrings } from './chat.strings.js';
import { fileChip } from './file-chip.js';
import { icon } from './icons.js';
import type { Session } from './session.js';

/** Safari ends a composition before the key that ends it goes down. Only the key's code tells it apart. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

export const isSubmitKey = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.shiftKey && !isComposing(event);

function renderFiles(host: GenuiChat, { tray, files }: Session): unknown {
  const remove = (item: (typeof tray.items)[number]): void => {
    tray.remove(item);
    host.renderRoot.querySelector<HTMLElement>('.round.attach')?.focus();
  };
  const chips = tray.items.map(
    (item) =>
      html`<div class="chip" part="attachment" aria-busy=${!item.id}>
        ${fileChip(item, files)}
        <button
          class="quiet"
          type="button"
          aria-label=${host.say(chatStrings.removeFile, { name: item.name })}
          @click=${() => remove(item)}
        >
          ${icon('close')}
        </button>
      </div>`,
  );
  return chips.length ? html`<div class="files">${chips}</div>` : nothing;
}

function renderAttach(host: GenuiChat, { tray }: Session): unknown {
  if (!tray.types.length) return nothing;
  const formats = Object.entries({
    ...mediaTypes,
    ...Object.fromEntries(
      Object.entries(otherExtensions).map(([name, format]) => [name, mediaTypes[format]]),
    ),
  });
  const accept = formats.flatMap(([extension, type]) =>
    tray.types.includes(type) ? [`.${extension}`, type] : [],
  );
  const add = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    tray.add(input.files!);
    input.value = '';
  };
  return html`<input type="file" multiple hidden accept=${accept.join()} @change=${add} />
    <button
      class="round attach"
      part="attach"
      type="button"
      aria-label=${host.say(chatStrings.attachFiles)}
      @click=${() => host.renderRoot.querySelector<HTMLElement>('[type=file]')!.click()}
    >
      ${icon('attach')}
    </button>`;
}

/** The input, and one button that sends or stops, so that it keeps the focus. */
export function renderComposer(host: GenuiChat, session: Session): unknown {
  const { draft, thread, tray } = session;
  const { active } = thread;
  const isEmpty = (): boolean => !session.draft.trim() && !tray.items.length;
  const send = (): void => {
    if (session.thread.active || isEmpty()) return;
    if (tray.busy) return void tray.settled().then((worked) => worked && send());
    void session.send(session.draft, tray.take());
    session.setDraft('');
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!isSubmitKey(event)) return;
    event.preventDefault();
    send();
  };
  // Cells that are copied from a spreadsheet come as text, with a picture of them beside it.
  const onPaste = (event: ClipboardEvent): void => {
    const { files, types } = event.clipboardData!;
    if (!tray.types.length || !files.length || (types.includes('text/html') && types.includes('text/plain')))
      return;
    event.preventDefault();
    tray.add(files);
  };
  // The second half of a double click must neither stop the answer that the first sent, nor send after a Stop.
  const onClick = ({ detail }: MouseEvent): unknown => detail < 2 && (active ? thread.stop() : send());

  return html`<div part="composer">
    ${renderFiles(host, session)}
    <div class="grow" data-text=${draft}>
      <textarea
        part="input"
        rows="1"
        dir=${draft ? 'auto' : nothing}
        enterkeyhint="send"
        aria-label=${host.say(chatStrings.message)}
        placeholder=${host.say(chatStrings.messagePlaceholder)}
        .value=${live(draft)}
        @input=${({ target }: Event) => session.setDraft((target as HTMLTextAreaElement).value)}
        @keydown=${onKey}
        @paste=${onPaste}
      ></textarea>
    </div>
    ${renderAttach(host, session)}
    <button
      class="round"
      part="send"
      type="button"
      aria-label=${host.say(active ? chatStrings.stopAnswer : chatStrings.sendMessage)}
      aria-disabled=${!active && isEmpty()}
      @click=${onClick}
    >
      ${icon(active ? 'stop' : 'send')}
    </button>
  </div>`;
}
