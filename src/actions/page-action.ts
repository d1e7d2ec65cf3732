import type { AnySchema, InferProps } from '../../registry/define-block.js';
import type { ActionDeclaration } from './declaration.js';

export interface PageActionContext {
  /** The text on the button. */
  label: string;
}

/** An action that runs on the page. It is repeatable by default, unless it is irreversible. */
export type PageAction<Input = never> = ActionDeclaration<Input, PageActionContext>;

export type PageActions = Readonly<Record<string, PageAction>>;

/** Types a page action's params from its schema. */
export function definePageAction<const S extends AnySchema>(
  action: PageAction<InferProps<S>> & { params?: S },
): PageAction {
  return action;
}

/** A label without the characters that its reader cannot see. */
export const replyText = (label: string): string =>
  label.replace(/[\p{Bidi_Control}\u{e0000}-\u{e01ef}]/gu, '');

/** The built-in `reply`. It sends the label that the reader sees, and never a param, which they do not see. */
export function replyAction(send: (message: string) => unknown): PageAction {
  return {
    description: "Sends its label as the user's next message. For suggested follow-ups.",
    params: { type: 'object' },
    run: (_, { label }) => void send(replyText(label)),
  };
}
