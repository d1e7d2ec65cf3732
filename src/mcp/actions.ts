import type { OfferedAction } from '../../registry/tool/offer.js';
import { createActionOperations, type Action } from '../server/actions/index.js';
import { retention } from '../server/actions/ledger.js';
import { maxNotes } from '../server/conversations/conversations.js';
import type { HandlerSettings } from '../server/handler.js';
import { readName, type Body } from '../server/http/fields.js';
import type { Identity, Operation, OperationContext } from '../server/http/operation.js';
import type { RateLimiter } from '../server/http/rate-limit.js';
import { Refusal } from '../server/http/refusal.js';
import { readJson } from '../server/stores/json.js';
import type { Locks } from '../server/stores/lock.js';
import type { McpActionResult } from '../wire/tool-result.js';

/** No longer than the record of a press, since a host may show a button again without knowing that it was pressed. */
const ticketTtl = retention.once;

/**
 * The action protocol, for the view of an MCP App. Each answer gets a ticket that only its view sees, and gate 3
 * asks for it, so a model that is shown these tools by mistake still cannot run anything.
 */
export class ViewActions<User extends Identity> {
  readonly offered: Record<string, OfferedAction>;
  readonly #operations: Record<string, Operation<User>>;
  readonly #ticketed = new WeakSet<OperationContext<User>>();

  constructor(
    private readonly settings: HandlerSettings<User>,
    rates: RateLimiter<User>,
    private readonly locks: Locks,
  ) {
    const actions = Object.entries(settings.actions ?? {}).map(([type, action]) => [
      type,
      this.#guard(action),
    ]);
    ({ operations: this.#operations, offered: this.offered } = createActionOperations<User>({
      ...settings,
      actions: Object.fromEntries(actions) as Record<string, Action<User>>,
      rates,
      onResult: ({ conversation: ticket, note }) => this.#addNote(ticket, note),
    }));
  }

  get any(): boolean {
    return Object.keys(this.offered).length > 0;
  }

  async issueTicket(user: User | undefined): Promise<string> {
    const ticket = crypto.randomUUID();
    await this.settings.store.set(`mcp-ticket:${ticket}`, `user:${user?.id ?? ''}`, ticketTtl);
    return ticket;
  }

  async perform(op: string, body: Body, context: OperationContext<User>): Promise<McpActionResult> {
    const { store, limits } = this.settings;
    if (new Blob([JSON.stringify(body)]).size > limits.bodyBytes) throw new Refusal(413, 'message_too_long');
    const ticket = readName(body.ticket);
    const isOwn = (await store.get(`mcp-ticket:${ticket}`)) === `user:${context.user?.id ?? ''}`;
    if (isOwn) this.#ticketed.add(context);
    // A frame's own storage may not last, so the ticket is also what tells strangers apart.
    const response = await this.#operations[op]!({ ...body, visitor: ticket, conversation: ticket }, context);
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

  #addNote(ticket: string, note: string): Promise<void> {
    const key = `mcp-notes:${ticket}`;
    return this.locks.hold(key, async (lock) => {
      const notes = [...((await readJson<string[]>(lock, key)) ?? []), note];
      await lock.set(key, JSON.stringify(notes.slice(-maxNotes)), ticketTtl);
    });
  }
}
