import type { AnySchema } from '../../registry/define-block.js';
import type { Done, FieldErrors } from '../wire/action-protocol.js';

export interface ActionResult extends Omit<Done, 'status' | 'sent'> {
  /** What the model is told on the next turn, in place of `message`. The reader does not see it. */
  note?: string | undefined;
}

/** A string stands for `{ message }`. */
export type ActionReturn = ActionResult | string | void;

/** What page actions and server actions have in common. */
export interface ActionDeclaration<Input, Context, RunContext = Context> {
  /** Tells the model when to offer it. */
  description: string;
  /** The heading of its dialog. By default, the description. */
  title?: string | undefined;
  /** A schema of type `object`. Without one, the action takes no params. */
  params?: AnySchema | undefined;
  /** The reader must confirm it in a dialog. It needs `describe`. */
  irreversible?: boolean | undefined;
  /** Its button stays live once it is done, and each press runs it again. */
  repeatable?: boolean | undefined;
  /** Names the real target, for the dialog. */
  describe?(params: Input, context: Context): string | Promise<string>;
  run(params: Input, context: RunContext): ActionReturn | Promise<ActionReturn>;
}

/** Thrown by `run` when it has changed nothing. The reader sees its message and may try again. */
export class ActionError extends Error {
  /** Messages to show by a form's fields, by name. */
  readonly fields: FieldErrors | undefined;

  constructor(message = '', { fields }: { fields?: FieldErrors } = {}) {
    super(message);
    this.fields = fields;
  }
}
