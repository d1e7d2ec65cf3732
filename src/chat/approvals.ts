import type { EventOf } from '../wire/events.js';
import { shownAnswers, type PageTurn, type PageVersion } from './state/conversation.js';
import type { ChatState } from './state/state.js';

type Request = EventOf<'approval'>;

/** `chosen` waits for the answer's other calls, or for the server. `dropped`: the conversation went on without it. */
export interface Approval extends Omit<Request, 'state'> {
  state: Request['state'] | 'chosen' | 'dropped';
}

const prefix = 'approval:';

/** Every tab gives the turn that carries the reader's decisions the same id, so only one gets through. */
export const decisionTurnId = (version: PageVersion): string => prefix + version.id;

export const isDecisionTurn = ({ id }: PageTurn): boolean => id.startsWith(prefix);

/** The calls that an answer ended on. */
export const requestsIn = ({ state, events = [] }: PageVersion): Request[] =>
  state === 'whole'
    ? events.filter((event) => event.type === 'approval').filter(({ state }) => state === 'waiting')
    : [];

export const decisionsOn = ({ decisions }: ChatState, { id }: PageVersion): Record<string, boolean> =>
  decisions?.answer === id ? decisions.byCall : {};

function outcomeIn(next: PageTurn, id: string): Approval['state'] {
  const answers = shownAnswers(next);
  const events = answers.flatMap(({ events = [] }) => events.filter((event) => event.type === 'approval'));
  const state = events.findLast((event) => event.id === id)?.state;
  const isPending = answers.some(({ state, events }) => state === 'running' || !events);
  if (state === 'running') return isPending ? state : 'unknown';
  return state ?? (isPending ? 'chosen' : 'unknown');
}

/** Each call that `version` asked the reader to approve, with what has become of it. */
export function approvalsOf(state: ChatState, turn: PageTurn, version: PageVersion): Approval[] {
  const requests = requestsIn(version);
  if (!requests.length) return [];
  const { turns } = state.conversation;
  const next = turns.slice(turns.indexOf(turn) + 1).find(({ unsent }) => !unsent);
  return requests.map((request): Approval => {
    if (!next)
      return Object.hasOwn(decisionsOn(state, version), request.id)
        ? { ...request, state: 'chosen' }
        : request;
    return {
      ...request,
      state: next.id === decisionTurnId(version) ? outcomeIn(next, request.id) : 'dropped',
    };
  });
}
