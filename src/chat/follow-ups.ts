import { readState, type ActionState } from '../actions/state.js';
import { appPreface } from '../wire/turn.js';
import type { PageTurn } from './state/conversation.js';

/** The results that have asked for a turn of the model's, by the id of that turn. */
function followUpsIn(turns: readonly PageTurn[]): Map<string, ActionState> {
  const states = turns.flatMap(({ actions }) => Object.values(actions).map(readState));
  return new Map(states.flatMap((state) => (state?.followUp ? [[state.followUp, state]] : [])));
}

/** The ids of the turns that results have asked for and that are not among `turns`. */
export const dueFollowUps = (turns: readonly PageTurn[]): string[] =>
  [...followUpsIn(turns).keys()].filter((id) => !turns.some((turn) => turn.id === id));

/** For a back end that reads only `message`. The handler has its own note of the result, and uses that. */
export function followUpMessage(turns: readonly PageTurn[], id: string): string {
  const { pressed, message } = followUpsIn(turns).get(id) ?? {};
  if (!pressed) return `${appPreface}The user has answered. Go on.`;
  const result = JSON.stringify({ action: pressed?.type, result: message?.slice(0, 1000) });
  return `${appPreface}The user ran an action, which succeeded: ${result}. Respond to it.`;
}
