import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { currentVersion } from '../../src/answer/turn.js';
import { isPassing } from './backend.js';
import type { ChatElement } from './chat-element.js';
import { chatStrings } from './chat.strings.js';
import { isComposing } from './composer.js';
import type { Conversation, PageVersion } from './conversation.js';
import { icon } from './icons.js';
import { anyone } from './identity.js';
import type { Session } from './session.js';

interface Entry {
  title: string;
  updated: number;
  conversation: Conversation;
}

const titleOf = ({ message, attachments }: PageVersion): string =>
  message.slice(0, 200) || (attachments?.[0]?.name ?? '');

const entryOf = (conversation: Conversation): Entry => ({
  conversation,
  title: conversation.title ?? titleOf(currentVersion(conversation.turns[0]!)),
  updated: conversation.turns.at(-1)!.at,
});

/** The list of the reader's earlier conversations: the server's, and those that only this browser has. */
export class History {
  #entries: Entry[] | undefined;
  #failed = false;
  #editing: { entry: Entry; mode: 'rename' | 'delete' } | undefined;

  constructor(
    private readonly host: ChatElement,
    private readonly session: Session,
    private readonly close: () => void,
  ) {
    void this.#load();
  }

  render(): unknown {
    const { host } = this;
    const entries = this.#entries;
    return html`<div
      part="history"
      role="group"
      tabindex="-1"
      aria-label=${host.say(chatStrings.history)}
      aria-busy=${!entries}
    >
      <p class="muted" role="status" ?hidden=${!this.#failed && entries?.length !== 0}>
        ${host.say(this.#failed ? chatStrings.historyFailed : chatStrings.historyEmpty)}
      </p>
      <ul role="list">
        ${repeat(
          entries ?? [],
          ({ conversation }) => conversation.key,
          (entry) => html`<li>${this.#renderEntry(entry)}</li>`,
        )}
      </ul>
    </div>`;
  }

  async #load(): Promise<void> {
    const { session } = this;
    session.save();
    const current = session.thread.conversation;
    type Listed = { id: string; title: string; updated: number };
    const reply =
      current.durable === false
        ? { status: 200 }
        : await session.backend.ask<{ conversations?: Listed[] }>('list_conversations');
    session.heard(reply);
    const listed = Array.isArray(reply.body?.conversations) ? reply.body.conversations : [];
    const shown = session.thread.conversation;
    const others = session.obstacle
      ? []
      : session.cache.conversations(session.owner ?? anyone).filter(({ key }) => key !== shown.key);
    const cached = [...(shown.turns.length ? [shown] : []), ...others];
    const fromServer = listed.map(({ id, title, updated }) => ({
      title,
      updated,
      conversation: Object.assign(cached.find((one) => one.id === id) ?? { key: id, id, turns: [] }, {
        durable: true,
      }),
    }));
    const unlisted = cached.filter(({ id }) => !listed.some((one) => one.id === id));
    const gone = await Promise.all(
      unlisted.map((conversation) => !!reply.body && this.#isDeleted(conversation)),
    );
    this.#entries = [...fromServer, ...unlisted.filter((_, at) => !gone[at]).map(entryOf)].sort(
      (a, b) => b.updated - a.updated,
    );
    this.#failed = isPassing(reply.status) && reply.status !== 401;
    this.host.requestUpdate();
  }

  /** One that the server does not list has expired there, or was deleted on another device. */
  async #isDeleted(conversation: Conversation): Promise<boolean> {
    const { session } = this;
    if (!conversation.durable) return false;
    const { body } = await session.backend.ask<{ deleted?: true }>('read_conversation', {
      conversation: conversation.id,
      before: 0,
    });
    if (body?.deleted) this.#forget(conversation);
    return !!body?.deleted;
  }

  #forget(conversation: Conversation): void {
    if (conversation.key === this.session.thread.conversation.key) this.session.deleted();
    else this.session.cache.remove(conversation);
  }

  async #edit(editing?: { entry: Entry; mode: 'rename' | 'delete' }): Promise<void> {
    const { host } = this;
    const place = this.#entries!.indexOf((editing ?? this.#editing)?.entry as Entry);
    this.#editing = editing;
    host.requestUpdate();
    await host.updateComplete;
    const row = host.renderRoot.querySelectorAll('[part=history] li')[place];
    (
      row?.querySelector<HTMLElement>('input, button') ??
      host.renderRoot.querySelector<HTMLElement>('[part=history]')
    )?.focus();
    row?.querySelector('input')?.select();
  }

  /** Resolves to whether the server, if it keeps the conversation, has done as it was told. */
  async #tell({ conversation }: Entry, op: string, fields?: object): Promise<boolean> {
    this.#failed =
      !!conversation.durable &&
      !(await this.session.backend.ask(op, { conversation: conversation.id, ...fields })).body;
    this.session.announce();
    return !this.#failed;
  }

  async #rename(entry: Entry, title: string): Promise<void> {
    const { session } = this;
    const { owner } = session;
    const { conversation } = entry;
    if (title && title !== entry.title && (await this.#tell(entry, 'rename_conversation', { title }))) {
      entry.title = conversation.title = title;
      for (const turn of conversation.turns.slice(-1))
        session.cache.saveTurn(owner, conversation, turn, () => {});
    }
    await this.#edit();
  }

  async #delete(entry: Entry): Promise<void> {
    if (await this.#tell(entry, 'delete_conversation')) {
      this.#forget(entry.conversation);
      this.#entries = this.#entries!.filter((other) => other !== entry);
    }
    await this.#edit();
  }

  #renderEntry(entry: Entry): unknown {
    const { host, session } = this;
    const { title, updated, conversation } = entry;
    const mode = this.#editing?.entry === entry && this.#editing.mode;
    const cancel = html`<button class="quiet" type="button" @click=${() => this.#edit()}>
      ${host.say(chatStrings.cancel)}
    </button>`;
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || isComposing(event)) return;
      event.preventDefault();
      void this.#edit();
    };
    if (mode === 'rename') {
      const submit = (event: Event): void => {
        event.preventDefault();
        void this.#rename(entry, (event.target as HTMLElement).querySelector('input')!.value.trim());
      };
      return html`<form @submit=${submit} @keydown=${onKey}>
        <input
          dir="auto"
          maxlength="80"
          aria-label=${host.say(chatStrings.conversationTitle)}
          .value=${title}
        />
        ${cancel}<button class="quiet urged">${host.say(chatStrings.save)}</button>
      </form>`;
    }
    if (mode === 'delete') {
      return html`<form @keydown=${onKey}>
        <span class="name">${host.say(chatStrings.confirmDelete, { title })}</span>${cancel}
        <button
          class="quiet urged danger"
          type="button"
          @click=${({ detail }: MouseEvent) => detail < 2 && this.#delete(entry)}
        >
          ${host.say(chatStrings.deleteConversation)}
        </button>
      </form>`;
    }
    const isCurrent = conversation.key === session.thread.conversation.key;
    const open = (): void => {
      if (!isCurrent) session.open(conversation);
      this.close();
    };
    const date = new Date(updated);
    const sameDay = date.toDateString() === new Date().toDateString();
    const tool = (mode: 'rename' | 'delete', label: string): unknown =>
      html`<button
        class="quiet"
        type="button"
        aria-label="${label}: ${title}"
        title=${label}
        @click=${() => this.#edit({ entry, mode })}
      >
        ${icon(mode)}
      </button>`;
    return html`<button
        class="entry"
        part="conversation"
        type="button"
        aria-current=${isCurrent ? 'true' : nothing}
        @click=${open}
      >
        <bdi class="name">${title}</bdi>
        <time class="muted" datetime=${date.toJSON()}>
          ${date.toLocaleString(host.environment.locale, sameDay ? { timeStyle: 'short' } : { dateStyle: 'medium' })}
        </time>
      </button>
      ${tool('rename', host.say(chatStrings.renameConversation))}
      ${tool('delete', host.say(chatStrings.deleteConversation))}`;
  }
}
