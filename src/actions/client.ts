import { paramsText } from '../../registry/schema/canonical.js';
import type { ActionHost } from '../answer/life-cycle.js';
import { blockCounters, type BlockCounter } from '../metrics/metrics.js';
import {
  refusedAt,
  type ActionCall,
  type ActionRequest,
  type ReceiptAddress,
  type Verdict,
} from '../wire/action-protocol.js';
import type { Channel } from './channel.js';
import { GatedAction, type ActionOwner } from './gated-action.js';
import { digest, scopeOf } from './keys.js';
import type { PageAction, PageActions } from './page-action.js';
import { PageChannel } from './page-channel.js';
import type { ServerChannel } from './server-channel.js';
import { readState, sentParams } from './state.js';

/** A row of buttons on the page. */
export interface ActionView {
  /** The actions whose state it shows the reader now. */
  shownActions(): GatedAction[];
}

/** The actions of one answer. Buttons with the same type and params are one action, wherever they are drawn. */
export class ActionClient implements ActionOwner {
  pageActions: PageActions | undefined;
  server: ServerChannel | undefined;
  readonly #statesOutsideAnswer = {};
  readonly views = new Set<ActionView>();
  /** Called when a row may have begun or ceased to show an action. */
  onRowChange: (() => void) | undefined;
  readonly #actions = new Map<string, GatedAction>();

  /** Outside an answer there is no `host`, and `page` names the place instead. */
  constructor(
    private readonly host: ActionHost | undefined,
    private readonly page: string,
  ) {}

  get states(): Record<string, unknown> {
    return this.host?.actionStates ?? this.#statesOutsideAnswer;
  }

  get conversation(): string | undefined {
    return this.host?.answer.start?.conversation;
  }

  /** Only the page's word counts. A chat keeps receipts, so its answers do not expire. */
  get answeredAt(): number | undefined {
    return this.host?.answer.givenAt;
  }

  /** Where the server keeps a press's result, if it keeps this answer. */
  receiptAddress(action: string, block: string | undefined, label: string): ReceiptAddress | undefined {
    const { id, turn } = this.host?.answer.start ?? {};
    return id && turn !== undefined ? { turn, answer: id, action, block, label } : undefined;
  }

  /** `place` tells apart forms that are otherwise alike. */
  action(request: ActionRequest, place: string): GatedAction {
    const { type, label, params, open } = request;
    const onPage = this.#declaration(type);
    // A page handler is given the label, so to it two labels are two actions.
    const parts = [type, paramsText(params), open && [place, open], onPage && !onPage.irreversible && label];
    const id = this.idOf(parts, !!open);
    const action = this.#actions.get(id) ?? new GatedAction(this, id, request);
    action.request = request;
    this.#actions.set(id, action);
    return action;
  }

  /** A form in the answer to an edited message asks something else, even if its fields have the same names. */
  idOf(parts: unknown[], isForm: boolean): string {
    const { carried, start } = this.host?.answer ?? {};
    const edit = isForm && (carried?.scope ? carried : start)?.edit;
    return (edit ? `${edit}:` : '') + digest(JSON.stringify(parts));
  }

  /** The action that a button with computed params last ran. */
  lastPress(button: string): GatedAction | undefined {
    const { action } = Object(this.states[`last:${button}`]) as { action?: unknown };
    return typeof action === 'string' ? this.#pressedAction(action) : undefined;
  }

  /** It is kept among the states, so that it outlasts a reload. */
  setLastPress(button: string, action: GatedAction | undefined): void {
    this.states[`last:${button}`] = { action: action?.id };
  }

  /** The actions that were pressed, and that no row shows. */
  pressesWithoutButton(): GatedAction[] {
    const shown = new Set([...this.views].flatMap((view) => view.shownActions()));
    const pressed = Object.keys(this.states).flatMap((id) => this.#pressedAction(id) ?? []);
    return pressed.filter((action) => !shown.has(action));
  }

  isOnPage(type: string): boolean {
    return !!this.#declaration(type);
  }

  /** Whether nothing but a snapshot knows that an action of this type has run. */
  leavesNoRecord(type: string): boolean {
    return this.isOnPage(type) && !this.#declaration(type)!.recall;
  }

  channelFor(type: string): Channel {
    const { server, conversation } = this;
    if (server && !this.isOnPage(type)) return server;
    return new PageChannel(
      this.#declaration(type),
      (note) => conversation && server?.note(conversation, type, note),
    );
  }

  /** Asks the gates. It never rejects. */
  async check(call: ActionCall): Promise<Verdict> {
    // JSON would turn these into other params, which might pass.
    const params = paramsText(call.params) === undefined ? false : call.params;
    try {
      return typeof call.type === 'string'
        ? await this.channelFor(call.type).check({ ...call, params })
        : refusedAt(1);
    } catch {
      return { status: 'failed' };
    }
  }

  /** The idempotency key. It is not random, so that a reload and a second tab arrive at the same one. */
  keyFor(id: string): string {
    return `${digest(this.host ? scopeOf(this.host.answer) : this.page)}.${id}`;
  }

  /** As `keyFor`, but skips hashing an answer that is still growing and has no id: its hash would match no record. */
  keyToCheck(id: string): string {
    const answer = this.host?.answer;
    return answer && !answer.id && !answer.final ? id : this.keyFor(id);
  }

  replace(id: string, block: unknown): void {
    this.host?.replace(id, block);
  }

  count(component: string, counter: BlockCounter): void {
    // A gate's number comes from the network.
    if (blockCounters.includes(counter)) this.host?.count(component, counter);
  }

  /** After a reload, no button may have these params any more. The action is then made from its state. */
  #pressedAction(id: string): GatedAction | undefined {
    const state = readState(this.states[id]);
    if (!state?.pressed) return undefined;
    const { type, label, open = state.sent && Object.keys(state.sent) } = state.pressed;
    const params = sentParams({ ...state, sent: undefined });
    if (!this.#actions.has(id))
      this.#actions.set(id, new GatedAction(this, id, { type, label, params, open }));
    return this.#actions.get(id);
  }

  #declaration(type: string): PageAction | undefined {
    return this.pageActions && Object.hasOwn(this.pageActions, type) ? this.pageActions[type] : undefined;
  }
}
