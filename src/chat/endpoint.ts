import { randomId } from '../actions/keys.js';
import { uploadHeader } from '../model/files.js';
import { parseJson } from '../parse/json.js';
import { Backoff, sleep } from '../timing/backoff.js';
import type { BodyOf, OperationName, ReplyOf } from '../wire/operations.js';
import { isConversationMark } from './migrations/conversation-marks.js';
import type { ChatPage } from './page.js';
import type { ChatStore } from './state/store.js';

const requestTimeout = 10_000;

/** What came of an operation. `status` is 0 if no response came, and `body` is absent unless it was JSON and OK. */
export interface Reply<Body = unknown> {
  status: number;
  body?: Body | undefined;
}

/** True if asking again later may give another reply. */
export const isTransient = (status: number): boolean =>
  !status || status >= 500 || [401, 403, 408, 412, 429].includes(status);

export const newBackoff = (): Backoff => new Backoff({ first: 200, longest: 3000 });

/** A chat's requests. Each says whom the page takes its reader to be. */
export class Endpoint {
  /** Stands in for the browser's id where nothing may be stored. */
  #ownVisitor = randomId();
  #online = new AbortController();

  /** `onUser` is told the user whom a reply names, or nothing if the server refuses the one that the page named. */
  constructor(
    private readonly page: ChatPage,
    private readonly store: ChatStore,
    private readonly onUser: (user?: string) => unknown,
  ) {
    store.subscribe(({ type }) => type === 'reader_left' && (this.#ownVisitor = randomId()));
  }

  visitorId(create: boolean): string | undefined {
    return this.page.visitor ? this.page.visitor.id(create) : this.#ownVisitor;
  }

  async post<Op extends OperationName>(op: Op, fields: BodyOf<Op>, init: RequestInit): Promise<Response> {
    const { owner, unconfirmedOwner } = this.store.state;
    const expected = owner ?? unconfirmedOwner;
    const sender = {
      op: op === 'chat' ? undefined : op,
      visitor: this.visitorId(op === 'chat'),
      user: op !== 'owner' && expected && !isConversationMark(expected) ? expected : undefined,
      key: this.page.storageKey || undefined,
    };
    const response = await this.page.fetch({ ...fields, ...sender }, init);
    if (sender.user && (response.status === 401 || response.status === 412)) await this.onUser();
    return response;
  }

  /** It never rejects. */
  async ask<Op extends OperationName>(op: Op, fields: BodyOf<Op>): Promise<Reply<ReplyOf<Op>>> {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), requestTimeout);
    const keepalive = op === 'save_input' && this.page.isHidden();
    try {
      const response = await this.post(op, fields, { keepalive, signal: timeout.signal });
      const isJson = response.ok && response.headers.get('content-type')?.includes('json');
      if (!isJson) await response.body?.cancel();
      const body = isJson ? (parseJson(await response.text()) as { user?: string } | undefined) : undefined;
      if (body?.user && op !== 'owner') this.onUser(body.user);
      return { status: response.status, body: body as ReplyOf<Op> | undefined };
    } catch {
      return { status: 0 };
    } finally {
      clearTimeout(timer);
    }
  }

  upload(file: File, signal: AbortSignal): Promise<Response> {
    const fields = new URLSearchParams({ name: file.name, visitor: this.visitorId(true)! });
    const headers = { 'content-type': 'application/octet-stream', [uploadHeader]: `${fields}` };
    return this.page.fetch(undefined, { method: 'POST', headers, body: file, signal });
  }

  /** Waits before another attempt, but not past `retryNow`. */
  async pause(backoff: Backoff, signal?: AbortSignal): Promise<void> {
    const delay = backoff.next();
    await Promise.race([sleep(delay, signal), sleep(delay, this.#online.signal)]);
  }

  retryNow(): void {
    this.#online.abort();
    this.#online = new AbortController();
  }
}
