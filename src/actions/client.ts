import { paramsText } from '../../registry/schema/canonical.js';
import type { ActionHost } from '../answer/life-cycle.js';
import { blockCounters, type BlockCounter } from '../metrics/metrics.js';
import type { Channel } from './channel.js';
import { GatedAction } from './gated-action.js';
import { digest, scopeOf } from './keys.js';
import type { PageAction, PageActions } from './page-action.js';
import { PageChannel } from './page-channel.js';
import {
  refusedAt,
  type ActionCall,
  type ActionInput,
  type ReceiptAddress,
  type Verdict,
} from './protocol.js';
import type { ServerChannel } from './server-channel.js';

export interface ActionRequest extends ActionInput {
  /** A form's field names. */
  open?: string[] | undefined;
}

/** The actions of one answer. Buttons with the same type and params are one action, wherever they are drawn. */
export class ActionClient {
  pageActions: PageActions | undefined;
  server: ServerChannel | undefined;
  readonly states: Record<string, unknown>;
  readonly #actions = new Map<string, GatedAction>();

  /** Outside an answer there is no `host`, and `page` names the place instead. */
  constructor(
    private readonly host: ActionHost | undefined,
    private readonly page: string,
  ) {
    this.states = host?.actionStates ?? {};
  }

  get conversation(): string | undefined {
    return this.host?.answer.start?.conversation;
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
    const name = JSON.stringify(parts);
    if (!this.#actions.has(name)) this.#actions.set(name, new GatedAction(this, digest(name), request));
    return this.#actions.get(name)!;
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

  /** It never rejects. */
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

  /** The idempotency key. It is derived and not drawn, so that a reload and a second tab arrive at the same one. */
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

  #declaration(type: string): PageAction | undefined {
    return this.pageActions && Object.hasOwn(this.pageActions, type) ? this.pageActions[type] : undefined;
  }
}
