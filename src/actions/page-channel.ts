import { Lazy } from '../../registry/lazy.js';
import { paramsText } from '../../registry/schema/canonical.js';
import {
  refusedAt,
  type ActionCall,
  type Outcome,
  type Question,
  type RunCall,
  type Verdict,
} from '../wire/action-protocol.js';
import type { Channel } from './channel.js';
import type { DeclaredAction } from './declared.js';
import type { PageAction, PageActionContext } from './page-action.js';

type Declared = DeclaredAction<PageActionContext>;

// A page whose actions are all on the server never needs the schema library.
const declared = new Lazy(() => import('./declared.js'));
const prepared = new WeakMap<PageAction, Declared | undefined>();

const report = (error: unknown): void => console.error('genui-elements: an action failed.', error);

/** One action whose handler is on the page. It passes gates 1, 2 and 4. Without a declaration, it fails gate 1. */
export class PageChannel implements Channel {
  readonly settingsKey: string;

  constructor(
    private readonly declaration: PageAction | undefined,
    private readonly onNote: (note: string) => unknown,
  ) {
    this.settingsKey = `page:${!!declaration}`;
  }

  async check({ type, params, open, key }: ActionCall): Promise<Verdict> {
    const action = await this.#declared(type);
    if (!action) return refusedAt(1);
    const sent = open && this.declaration!.recall?.(key);
    if (sent) return { status: 'done', sent };
    const checked = await action.gate.check(params, open);
    if (checked.status === 'refused') return checked;
    return { ...action.allow(open), ...(open && this.declaration!.formsOnce && { repeatable: false }) };
  }

  prepare(call: ActionCall, context: PageActionContext): Promise<Question | Outcome> {
    return this.#passed(call, async (action, params) => {
      const words = await action.describe(params, context);
      return { status: 'confirm', ...words, confirmation: words.target };
    });
  }

  async run(call: RunCall, context: PageActionContext): Promise<Outcome> {
    const outcome = await this.#passed<Outcome>(call, async (action, params) => {
      if (action.irreversible && call.confirmation !== (await action.describe(params, context)).target)
        return refusedAt(4);
      const { outcome, note } = await action.execute(params, context, report);
      if (outcome.status === 'done' && (note || outcome.replace || outcome.followUp))
        await this.onNote(note ?? 'Done.');
      return outcome;
    });
    if (outcome.status !== 'done' || !context.form || !this.declaration?.recall) return outcome;
    // The record is the truth: another tab may have been first, or the response may have been lost.
    const sent = this.declaration.recall(call.key);
    if (!sent) throw new Error('The form is not known to have been sent.');
    return { status: paramsText(sent) === paramsText(context.form.values) ? 'done' : 'conflict', sent };
  }

  async #passed<Result>(
    { type, params }: ActionCall,
    next: (action: Declared, params: Record<string, unknown>) => Promise<Result>,
  ): Promise<Result | Outcome> {
    try {
      const action = await this.#declared(type);
      if (!action) return refusedAt(1);
      const checked = await action.gate.check(params);
      return checked.status === 'refused' ? checked : await next(action, checked.params);
    } catch (error) {
      report(error);
      return { status: 'failed' };
    }
  }

  async #declared(type: string): Promise<Declared | undefined> {
    const { declaration } = this;
    if (!declaration) return undefined;
    const { DeclaredAction } = await declared.load();
    if (!prepared.has(declaration)) {
      try {
        prepared.set(declaration, undefined);
        const repeatable = declaration.repeatable ?? !declaration.irreversible;
        prepared.set(declaration, new DeclaredAction(type, declaration, repeatable));
      } catch (error) {
        report(error);
      }
    }
    return prepared.get(declaration);
  }
}
