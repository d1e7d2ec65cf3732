import type { ToolCall } from '../../model/model.js';
import type { ApprovalState, EventOf } from '../../wire/events.js';
import type { ApprovalRequest } from '../tools/toolbox.js';
import type { StoredMessage } from './with-files.js';

/** A call that an answer left for its reader to approve. It is stored with that answer, and never comes from a page. */
export interface Approval extends ApprovalRequest {
  id: string;
  state: ApprovalState;
  /** What the reader pressed. Absent while it waits, and if they wrote a message instead. */
  approved?: boolean | undefined;
  /** What the call gave. */
  result?: string | undefined;
  /** For one of the app's tools. */
  call?: ToolCall;
  /** For an agent elsewhere: its interrupt, what kind of value resumes it, and whether the agent has been told. */
  interrupt?: {
    id: string;
    callId?: string | undefined;
    expects: 'object' | 'boolean' | 'string';
    delivered?: boolean;
  };
}

export const approvalEvent = ({ id, title, input, state }: Approval): EventOf<'approval'> => ({
  type: 'approval',
  id,
  title,
  input,
  state,
});

/** An agent's question is answered by the next message, and not by a button. */
export const isShown = ({ interrupt }: Approval): boolean => interrupt?.expects !== 'string';

export const isUndelivered = ({ interrupt }: Approval): boolean => !!interrupt && !interrupt.delivered;

export function describeOutcome({ state, approved, result }: Approval): string {
  if (result !== undefined && state !== 'unknown') return result;
  if (approved)
    return 'The user approved this call, but it is not known whether it took effect. Tell them so.';
  return `Not run: the user ${approved === false ? 'declined it' : 'did not approve it'}.`;
}

/** Puts what became of a call in the place of its result, which is the last with its id. */
export function writeOutcome(messages: readonly StoredMessage[], approval: Approval): void {
  const result = messages
    .flatMap(({ parts }) => parts)
    .findLast((part) => part.type === 'tool_result' && part.id === approval.call?.id);
  if (result) Object.assign(result, { text: describeOutcome(approval), failed: approval.state !== 'done' });
}
