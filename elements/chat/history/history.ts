import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatClient } from '../../../src/chat/client.js';
import type { HistoryEntry, HistoryState } from '../../../src/chat/state/state.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { button, iconButton } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { isCancelKey } from '../keys.js';

type Mode = 'rename' | 'delete';

const problemStrings = {
  'signed-out': chatStrings.historySignedOut,
  unreachable: chatStrings.historyFailed,
  deleted: chatStrings.conversationDeleted,
};

/** Without case and accents. */
const searchable = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{Diacritic}/gu, '')
    .toLowerCase();

/** The list of the reader's conversations, with the forms that rename and delete one. */
export class HistoryView {
  #editing: { key: string; mode: Mode } | undefined;
  #search = '';

  /** `onChoice` runs before the chosen conversation opens. */
  constructor(
    private readonly host: GenuiElement,
    private readonly client: ChatClient,
    private readonly onChoice: () => void,
  ) {
    client.store.subscribe(({ type }) => type === 'reader_left' && (this.#search = ''));
  }

  render({ entries, problem }: HistoryState): unknown {
    const { host } = this;
    const words = entries?.length ? searchable(this.#search).split(/\s+/) : [];
    const found = entries?.filter(({ title }) => words.every((word) => searchable(title).includes(word)));
    const empty = entries?.length ? chatStrings.historyNoMatch : chatStrings.historyEmpty;
    const search = ({ target }: Event): void => {
      this.#search = (target as HTMLInputElement).value;
      host.requestUpdate();
    };
    return html`<div
      part="history"
      role="group"
      tabindex="-1"
      aria-label=${host.say(chatStrings.history)}
      aria-busy=${!entries}
    >
      <input
        part="search"
        type="search"
        dir="auto"
        aria-label=${host.say(chatStrings.searchHistory)}
        placeholder=${host.say(chatStrings.searchHistory)}
        ?hidden=${!entries?.length}
        .value=${this.#search}
        @input=${search}
      />
      <p class="muted" role="status" ?hidden=${!problem && found?.length !== 0}>
        ${host.say(problem ? problemStrings[problem] : empty)}
      </p>
      <ul role="list">
        ${repeat(
          found ?? [],
          ({ conversation }) => conversation.key,
          (entry) =>
            html`<li data-key=${entry.conversation.key}>
              ${this.#editing?.key === entry.conversation.key ? this.#renderForm(entry, this.#editing.mode) : this.#renderEntry(entry)}
            </li>`,
        )}
      </ul>
    </div>`;
  }

  /** Opens a form in the row of `entry`, or closes it. The focus stays in that row, if it is still there. */
  async #edit({ conversation: { key } }: HistoryEntry, mode?: Mode): Promise<void> {
    const { host } = this;
    this.#editing = mode && { key, mode };
    host.requestUpdate();
    await host.updateComplete;
    const list = host.renderRoot.querySelector<HTMLElement>('[part=history]');
    const row = list?.querySelector(`li[data-key="${CSS.escape(key)}"]`);
    (row?.querySelector<HTMLElement>('input, button') ?? list)?.focus();
    row?.querySelector('input')?.select();
  }

  #renderForm(entry: HistoryEntry, mode: Mode): unknown {
    const { host, client } = this;
    const { title, conversation } = entry;
    const close = (): void => void this.#edit(entry);
    const onKey = (event: KeyboardEvent): void => {
      if (!isCancelKey(event)) return;
      event.preventDefault();
      close();
    };
    const rename = async (event: Event): Promise<void> => {
      event.preventDefault();
      const typed = (event.target as HTMLElement).querySelector('input')!.value.trim();
      if (typed && typed !== title) await client.history.rename(conversation, typed);
      close();
    };
    const remove = (): unknown => client.history.delete(conversation).then(close);
    const cancel = button({ label: host.say(chatStrings.cancel) }, close);
    return mode === 'rename'
      ? html`<form @submit=${rename} @keydown=${onKey}>
          <input
            dir="auto"
            maxlength="80"
            aria-label=${host.say(chatStrings.conversationTitle)}
            .value=${title}
          />
          ${cancel}<button class="quiet urged">${host.say(chatStrings.save)}</button>
        </form>`
      : html`<form @keydown=${onKey}>
          <span class="name">${host.say(chatStrings.confirmDelete, { title })}</span>${cancel}
          ${button({ label: host.say(chatStrings.deleteConversation), class: 'quiet urged danger', once: true }, remove)}
        </form>`;
  }

  #renderEntry(entry: HistoryEntry): unknown {
    const { host, client } = this;
    const { title, updated, conversation } = entry;
    const isCurrent = conversation.key === client.state.conversation.key;
    const open = (): void => {
      this.onChoice();
      if (!isCurrent) client.open(conversation);
    };
    const date = new Date(updated);
    const isToday = date.toDateString() === new Date().toDateString();
    const tool = (mode: Mode, label: string): unknown =>
      iconButton(mode, `${label}: ${title}`, () => this.#edit(entry, mode));
    return html`<button
        class="entry"
        part="conversation"
        type="button"
        title=${title}
        aria-current=${isCurrent ? 'true' : nothing}
        @click=${open}
      >
        <bdi class="name">${title}</bdi>
        <time class="muted" datetime=${date.toJSON()}>
          ${date.toLocaleString(host.environment.locale, isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' })}
        </time>
      </button>
      ${tool('rename', host.say(chatStrings.renameConversation))}
      ${tool('delete', host.say(chatStrings.deleteConversation))}`;
  }
}
