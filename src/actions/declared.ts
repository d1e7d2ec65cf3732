import { toJsonSchema } from '../../registry/define-block.js';
import {
  textOf,
  type Allowed,
  type Done,
  type Failed,
  type Params,
  type Question,
} from '../wire/action-protocol.js';
import { ActionError, type ActionDeclaration, type ActionResult } from './declaration.js';
import { ParamsGate } from './params.js';

export type Execution =
  | { outcome: Done; note?: string | undefined }
  | { outcome: Failed | { status: 'unknown' }; note?: undefined };

/** A declaration that has been found sound, with the steps that are the same on a page and on a server. */
export class DeclaredAction<Context, RunContext = Context> {
  readonly gate: ParamsGate;

  constructor(
    readonly type: string,
    private readonly declaration: ActionDeclaration<never, Context, RunContext>,
    readonly repeatable: boolean,
  ) {
    const { description, params, irreversible, describe, run } = declaration;
    const problem =
      (!description && 'a description') ||
      (typeof run !== 'function' && 'a run function') ||
      (params &&
        (toJsonSchema(params).type ?? 'object') !== 'object' &&
        'a params schema of type "object"') ||
      (irreversible && typeof describe !== 'function' && 'a describe function, as it is irreversible');
    if (problem) throw new TypeError(`The action "${type}" needs ${problem}.`);
    this.gate = new ParamsGate(params);
  }

  get irreversible(): boolean {
    return !!this.declaration.irreversible;
  }

  allow(open?: readonly string[]): Allowed {
    const { irreversible, repeatable } = this;
    return { status: 'allowed', irreversible, repeatable, ...(open && this.gate.describe(open)) };
  }

  /** The dialog's words. None of them comes from the model. */
  async describe(params: Params, context: Context): Promise<Pick<Question, 'title' | 'target'>> {
    const { title, description } = this.declaration;
    const target = await this.declaration.describe?.(params as never, context);
    if (!textOf(target)?.trim()) throw new TypeError(`describe() of the action "${this.type}" gave no text.`);
    return { title: title ?? description, target: target! };
  }

  /** Runs it. It never rejects: `onError` gets what was thrown, and the reader does not. */
  async execute(params: Params, context: RunContext, onError: (error: unknown) => void): Promise<Execution> {
    let returned: unknown;
    try {
      returned = await this.declaration.run(params as never, context);
    } catch (error) {
      if (error instanceof ActionError)
        return { outcome: { status: 'failed', message: error.message || undefined, fields: error.fields } };
      onError(error);
      // It may have thrown after the money moved, so it must not be offered again.
      return { outcome: { status: this.irreversible ? 'unknown' : 'failed' } };
    }
    const result: ActionResult = typeof returned === 'string' ? { message: returned } : Object(returned);
    const outcome: Done = { status: 'done', message: textOf(result.message) };
    if (result.followUp) outcome.followUp = true;
    try {
      Object.assign(outcome, JSON.parse(JSON.stringify({ detail: result.detail })));
      if (![result.replace ?? []].flat().every((one) => one?.block))
        throw new TypeError(
          `replace of the action "${this.type}" must be { block, id? }, or a list of those.`,
        );
      Object.assign(outcome, JSON.parse(JSON.stringify({ replace: result.replace })));
    } catch (error) {
      // It has run all the same.
      onError(error);
    }
    return { outcome, note: textOf(result.note) ?? outcome.message };
  }
}
