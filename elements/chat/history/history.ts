import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatClient } from '../../../src/chat/client.js';
import { maxTitleLength, type HistoryEntry, type HistoryState } from '../../../src/chat/state/state.js';
import type { SavedSummary } from '../../../src/wire/operations.js';
import type { GenuiElement } from '../../base/genui-element.js';
import type { Phrase } from '../../base/phrase.js';
import { button, iconButton } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { isCancelKey } from '../keys.js';

type Mode = 'rename' | 'delete';

/** A conversation or a saved answer. */
interface Row {
  key: string;
  part: 'conversation' | 'saved-answer';
  title: string;
  updated: number;
  isCurrent: boolean;
  isShared?: boolean;
  open(): unknown;
  rename(title: string): Promise<unknown>;
  delete(): Promise<unknown>;
}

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

function conversationRow(client: ChatClient, { conversation, title, updated }: HistoryEntry): Row {
  const { key } = conversation;
  const isCurrent = key === client.state.conversation.key;
  return {
    key,
    part: 'conversation',
    title,
    updated,
    isCurrent,
    open: () => (client.savedAnswers.close(), isCurrent || client.open(conversation)),
    rename: (title) => client.history.rename(conversation, title),
    delete: () => client.history.delete(conversation),
  };
}

const savedRow = (
  { savedAnswers, state }: ChatClient,
  { id, title, updated, shared }: SavedSummary,
): Row => ({
  key: id,
  part: 'saved-answer',
  title,
  updated,
  isCurrent: id === state.savedAnswer?.id,
  isShared: shared,
  open: () => savedAnswers.open(id),
  rename: (title) => savedAnswers.change({ id, title }),
  delete: () => savedAnswers.delete(id),
});

/** The reader's saved answers and conversations, with a search, and the forms that rename and delete one. */
export class HistoryView {
  #editing: { key: string; mode: Mode } | undefined;
  #search = '';

  /** `onChoice` runs before what was chosen opens. */
  constructor(
    private readonly host: GenuiElement,
    private readonly client: ChatClient,
    private readonly onChoice: () => void,
  ) {
    client.store.subscribe(({ type }) => type === 'reader_left' && (this.#search = ''));
  }

  render({ entries, saved = [], problem }: HistoryState): unknown {
    const { host, client } = this;
    const rows = [
      ...saved.map((one) => savedRow(client, one)),
      ...(entries ?? []).map((one) => conversationRow(client, one)),
    ];
    const words = searchable(this.#search).split(/\s+/);
    const found = rows.filter(({ title }) => words.every((word) => searchable(title).includes(word)));
    const empty = rows.length ? chatStrings.historyNoMatch : chatStrings.historyEmpty;
    const search = ({ target }: Event): void => {
      this.#search = (target as HTMLInputElement).value;
      host.requestUpdate();
    };
    const section = (heading: Phrase, part: Row['part']): unknown => {
      const own = found.filter((row) => row.part === part);
      return html`<p class="muted heading" ?hidden=${!own.length || !saved.length}>${host.say(heading)}</p>
        <ul role="list" aria-label=${host.say(heading)} ?hidden=${!own.length}>
          ${repeat(
            own,
            ({ key }) => key,
            (row) => html`<li data-key=${row.key}>${this.#renderRow(row)}</li>`,
          )}
        </ul>`;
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
        ?hidden=${!rows.length}
        .value=${this.#search}
        @input=${search}
      />
      <p class="muted" role="status" ?hidden=${!problem && (!entries || found.length > 0)}>
        ${host.say(problem ? problemStrings[problem] : empty)}
      </p>
      ${section(chatStrings.savedAnswers, 'saved-answer')}
      ${section(chatStrings.conversations, 'conversation')}
    </div>`;
  }

  /** Opens a form in a row, or closes it. The focus stays in that row, if it is still there. */
  async #edit({ key }: Row, mode?: Mode): Promise<void> {
    const { host } = this;
    this.#editing = mode && { key, mode };
    host.requestUpdate();
    await host.updateComplete;
    const list = host.renderRoot.querySelector<HTMLElement>('[part=history]');
    const row = list?.querySelector(`li[data-key="${CSS.escape(key)}"]`);
    (row?.querySelector<HTMLElement>('input, button') ?? list)?.focus();
    row?.querySelector('input')?.select();
  }

  #renderForm(row: Row, mode: Mode): unknown {
    const { host } = this;
    const { title } = row;
    const close = (): void => void this.#edit(row);
    const onKey = (event: KeyboardEvent): void => {
      if (!isCancelKey(event)) return;
      event.preventDefault();
      close();
    };
    const rename = async (event: Event): Promise<void> => {
      event.preventDefault();
      const typed = (event.target as HTMLElement).querySelector('input')!.value.trim();
      if (typed && typed !== title) await row.rename(typed);
      close();
    };
    const remove = (): unknown => row.delete().then(close);
    const cancel = button({ label: host.say(chatStrings.cancel) }, close);
    return mode === 'rename'
      ? html`<form @submit=${rename} @keydown=${onKey}>
          <input
            dir="auto"
            maxlength=${maxTitleLength}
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

  #renderRow(row: Row): unknown {
    const { host } = this;
    if (this.#editing?.key === row.key) return this.#renderForm(row, this.#editing.mode);
    const { title, updated, isCurrent } = row;
    const open = (): unknown => (this.onChoice(), row.open());
    const date = new Date(updated);
    const isToday = date.toDateString() === new Date().toDateString();
    const tool = (mode: Mode, label: string): unknown =>
      iconButton(mode, `${label}: ${title}`, () => this.#edit(row, mode));
    return html`<button
        class="entry"
        part=${row.part}
        type="button"
        title=${title}
        aria-current=${isCurrent ? 'true' : nothing}
        @click=${open}
      >
        <bdi class="name">${title}</bdi>
        ${row.isShared ? html`<span class="muted">${host.say(chatStrings.isShared)}</span>` : nothing}
        <time class="muted" datetime=${date.toJSON()}>
          ${date.toLocaleString(host.environment.locale, isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' })}
        </time>
      </button>
      ${tool('rename', host.say(chatStrings.renameConversation))}
      ${tool('delete', host.say(chatStrings.deleteConversation))}`;
  }
}
