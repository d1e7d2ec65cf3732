import type { OfferedAction } from '../../registry/tool/offer.js';
import { createActionOperations, type Action } from '../server/actions/index.js';
import { retention } from '../server/actions/ledger.js';
import type { ActionOperation } from '../server/actions/operations.js';
import { maxNotes } from '../server/conversations/transaction.js';
import type { Identity, OperationContext, Operations } from '../server/http/operation.js';
import { checkBody } from '../server/http/read-body.js';
import { malformed, Refusal } from '../server/http/refusal.js';
import type { Runtime } from '../server/runtime.js';
import { readJson } from '../server/stores/json.js';
import type { McpActionResult } from '../wire/tool-result.js';
import { ownerOf } from './tool-sets.js';

/** No longer than the record of a press, since a host may show a button again without knowing that it was pressed. */
const ticketTtl = retention.once;

/**
 * The action protocol, for the view of an MCP App. Each answer gets a ticket that only its view sees, and gate 3
 * asks for it, so a model that is shown these tools by mistake still cannot run anything.
 */
export class ViewActions<User extends Identity> {
  readonly offered: Record<string, OfferedAction>;
  readonly #operations: Operations<ActionOperation, User>;
  readonly #ticketed = new WeakSet<OperationContext<User>>();

  constructor(
    private readonly runtime: Runtime<User>,
    declared: Readonly<Record<string, Action<User>>> = {},
  ) {
    const actions = Object.entries(declared).map(([type, action]) => [type, this.#guard(action)]);
    ({ operations: this.#operations, offered: this.offered } = createActionOperations<User>({
      ...runtime,
      actions: Object.fromEntries(actions) as Record<string, Action<User>>,
      onResult: ({ conversation: ticket, context, note }) => this.#addNote(ticket, context.user, note),
    }));
  }

  get any(): boolean {
    return Object.keys(this.offered).length > 0;
  }

  async issueTicket(user: User | undefined): Promise<string> {
    const ticket = crypto.randomUUID();
    await this.runtime.store.set(`mcp-ticket:${ticket}`, `user:${user?.id ?? ''}`, ticketTtl);
    return ticket;
  }

  async perform<Name extends ActionOperation>(
    op: Name,
    body: Record<string, unknown>,
    requester: OperationContext<User>,
  ): Promise<McpActionResult> {
    const { store, limits } = this.runtime;
    if (new Blob([JSON.stringify(body)]).size > limits.bodyBytes) throw new Refusal(413, 'message_too_long');
    const { ticket } = body;
    if (typeof ticket !== 'string' || !/^[\w-]{1,256}$/.test(ticket)) throw malformed();
    // A frame's own storage may not last, so the ticket is also what tells strangers apart.
    const context = { ...requester, visitor: ticket };
    const isOwn = (await store.get(`mcp-ticket:${ticket}`)) === `user:${context.user?.id ?? ''}`;
    if (isOwn) this.#ticketed.add(context);
    const response = await this.#operations[op](checkBody(op, { ...body, conversation: ticket }), context);
    // The reader is told what happened even if the store has gone meanwhile.
    const notes = isOwn
      ? await readJson<string[]>(store, `mcp-notes:${ticket}`).catch(() => undefined)
      : undefined;
    return { status: response.status, body: await response.json(), notes };
  }

  #guard(action: Action<User>): Action<User> {
    // The gatekeeper says what is wrong with it.
    if (typeof action?.authorize !== 'function') return action;
    const authorize: Action<User>['authorize'] = (params, context) =>
      this.#ticketed.has(context) && action.authorize(params, context);
    return Object.create(action, { authorize: { value: authorize } }) as Action<User>;
  }

  async #addNote(ticket: string, user: User | undefined, note: string): Promise<void> {
    const key = `mcp-notes:${ticket}`;
    // A note quotes what the user sent, so it must go when they are erased.
    await this.runtime.setQuota.charge(ownerOf(user), key, note.length);
    await this.runtime.locks.hold(key, async (lock) => {
      const notes = [...((await readJson<string[]>(lock, key)) ?? []), note];
      await lock.set(key, JSON.stringify(notes.slice(-maxNotes)), ticketTtl);
    });
  }
}
