import type { AnySchema, InferProps } from '../../registry/define-block.js';
import type { Params } from '../wire/action-protocol.js';
import type { ActionDeclaration } from './declaration.js';
import type { FilledForm } from './form-message.js';

export interface PageActionContext {
  /** The text on the button. */
  label: string;
  /** The press as a message to the model: the label, or what the form holds. */
  message: string;
  /** Set when a form is sent. `key` is its idempotency key. */
  form?: (FilledForm & { key: string }) | undefined;
}

/** An action that runs on the page. It is repeatable by default, unless it is irreversible. */
export interface PageAction<Input = never> extends ActionDeclaration<Input, PageActionContext> {
  /** @internal A form is sent once with it, though its buttons are repeatable. */
  formsOnce?: boolean;
  /** @internal It keeps a record of forms: these are the values that were sent under `key`, if any were. */
  recall?(key: string): Params | undefined;
}

export type PageActions = Readonly<Record<string, PageAction>>;

/** Types a page action's params from its schema. */
export function definePageAction<const S extends AnySchema>(
  action: PageAction<InferProps<S>> & { params?: S },
): PageAction {
  return action;
}

/** The built-in `reply`. It sends what the reader sees, and never a param, which they do not see. */
export function replyAction(send: (message: string) => unknown): PageAction {
  return {
    description:
      "Sends its label as the user's next message, for suggested follow-ups. As a form's action, sends you the values.",
    params: { type: 'object' },
    formsOnce: true,
    run: (_, { message }) => void send(message),
  };
}
