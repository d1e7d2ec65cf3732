import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { GenuiChat } from './chat.js';
import { chatStrings } from './chat.strings.js';
import { icon } from './icons.js';
import type { Session } from './session.js';

/** Safari ends a composition before the key that ends it goes down. Only the key's code tells it apart. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** The input, and one button that sends or stops, so that it keeps the focus. */
export function renderComposer(host: GenuiChat, session: Session): unknown {
  const { draft, thread } = session;
  const { active } = thread;
  const send = (): void => {
    if (thread.active || !session.draft.trim()) return;
    void session.send(session.draft);
    session.setDraft('');
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    send();
  };
  // The second half of a double click must neither stop the answer that the first sent, nor send after a Stop.
  const onClick = ({ detail }: MouseEvent): unknown => detail < 2 && (active ? thread.stop() : send());

  return html`<div part="composer">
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
      ></textarea>
    </div>
    <button
      class="round"
      part="send"
      type="button"
      aria-label=${host.say(active ? chatStrings.stopAnswer : chatStrings.sendMessage)}
      aria-disabled=${!active && !draft.trim()}
      @click=${onClick}
    >
      ${icon(active ? 'stop' : 'send')}
    </button>
  </div>`;
}
