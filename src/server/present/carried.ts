import { readState } from '../../actions/state.js';
import type { EventOf, WireEvent } from '../../wire/events.js';
import type { ReaderInput } from '../../wire/turn.js';
import type { BlockTree } from './block-tree.js';

/** An answer of the conversation, with what the reader did to it. Its events include the results of actions. */
export interface EarlierAnswer extends Pick<ReaderInput, 'values' | 'views'> {
  events: readonly { type: string }[];
  actions: Record<string, unknown>;
}

/** What a revision takes over from `answer`, whose blocks are `tree`. That may have been a revision itself. */
export function carriedFrom(
  answer: EarlierAnswer,
  tree: BlockTree,
): Omit<EventOf<'revise'>, 'type' | 'withdrawn'> {
  const events = answer.events as WireEvent[];
  const start = events.find((event) => event.type === 'start');
  const inherited = events.find((event) => event.type === 'revise');
  // With the same scope, a button has the same key in both answers, and so runs once.
  const { scope, edit } = inherited?.scope ? inherited : (start ?? {});
  const views = Object.entries(answer.views ?? {}).flatMap(([path, view]) =>
    tree.idsByPath.has(path) ? [[`#${tree.idsByPath.get(path)}`, view] as const] : [],
  );
  // The earlier turn has asked for its follow-up.
  const actions = Object.entries({ ...inherited?.actions, ...answer.actions }).map(
    ([id, state]) => [id, readState(state) ? { ...readState(state), followUp: undefined } : state] as const,
  );
  return {
    scope,
    edit,
    values: { ...inherited?.values, ...answer.values },
    views: { ...inherited?.views, ...Object.fromEntries(views) },
    actions: Object.fromEntries(actions),
  };
}
