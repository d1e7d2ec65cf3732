import type { AnySchema, InferProps } from '../../../registry/define-block.js';
import type { ActionDeclaration } from '../../actions/declaration.js';
import { DeclaredAction } from '../../actions/declared.js';
import type { Params, Question } from '../../wire/action-protocol.js';
import type { Limits } from '../http/limits.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { inTime } from '../http/time-limit.js';

export interface RunContext<User extends Identity = Identity> extends OperationContext<User> {
  /** The same for every retry of one press. Pass it on to a service that takes an idempotency key. */
  idempotencyKey: string;
}

/** Something that the reader may do, and that runs on the server. */
export interface Action<User extends Identity = Identity, Input = never> extends ActionDeclaration<
  Input,
  OperationContext<User>,
  RunContext<User>
> {
  /** Only `true` allows it. It is asked before the button goes live, and again before `run`. */
  authorize(params: Input, context: OperationContext<User>): boolean | Promise<boolean>;
}

/** Types an action's params from its schema. */
export function defineAction<const S extends AnySchema, User extends Identity = Identity>(
  action: Action<User, InferProps<S>> & { params?: S },
): Action<User> {
  return action;
}

export class ServerAction<User extends Identity> extends DeclaredAction<
  OperationContext<User>,
  RunContext<User>
> {
  constructor(
    type: string,
    private readonly action: Action<User>,
    private readonly limits: Limits,
  ) {
    if (typeof action?.authorize !== 'function')
      throw new TypeError(
        `The action "${type}" needs an authorize function. To allow everyone, write authorize: () => true.`,
      );
    super(type, action, !!action.repeatable);
  }

  override describe(
    params: Params,
    context: OperationContext<User>,
  ): Promise<Pick<Question, 'title' | 'target'>> {
    return inTime(`describe() of "${this.type}"`, super.describe(params, context), this.limits);
  }

  /**
   * Gate 3. A form is asked about before its `open` params have values. If `authorize` reads one, it is
   * stopped there and the question waits for the submit, so it never decides on a missing value.
   */
  async authorize(params: Params, context: OperationContext<User>, open?: string[]): Promise<boolean> {
    let undecided = false;
    const get = (): never => {
      undecided = true;
      throw new Error('This param is not filled in yet.');
    };
    for (const name of open ? this.gate.unsettled(params, open) : [])
      Object.defineProperty(params, name, { get, enumerable: true, configurable: true });
    try {
      const verdict = this.action.authorize(params as never, context);
      return (await inTime(`authorize() of "${this.type}"`, verdict, this.limits)) === true || undecided;
    } catch (error) {
      if (undecided) return true;
      throw error;
    }
  }
}
