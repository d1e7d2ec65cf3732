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
  const { active, draft } = session;
  const setDraft = (text: string): void => {
    session.draft = text;
    host.requestUpdate();
  };
  const send = (): void => {
    if (session.active || !session.draft.trim()) return;
    void session.send(session.draft);
    setDraft('');
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    send();
  };
  // The second half of a double click on Send must not stop the answer.
  const onClick = ({ detail }: MouseEvent): unknown => (active ? detail < 2 && session.stop() : send());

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
        @input=${({ target }: Event) => setDraft((target as HTMLTextAreaElement).value)}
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
