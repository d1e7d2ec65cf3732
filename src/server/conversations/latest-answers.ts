import { currentVersion } from '../../wire/turn.js';
import type { EarlierAnswer } from '../present/carried.js';
import type { AnswerAddress } from './records.js';
import type { Repository } from './repository.js';

const maxTurnsBack = 50;

/** The answers that the reader sees before the turn at `index`, the latest first. */
export async function* latestAnswers(
  repository: Repository,
  { conversation, index }: AnswerAddress,
): AsyncGenerator<EarlierAnswer> {
  for (let at = index - 1; at >= Math.max(0, index - maxTurnsBack); at--) {
    const turn = await repository.turn(conversation, at);
    if (!turn) continue;
    const { events, results = [], values, views } = currentVersion(turn);
    yield { events: [...events, ...results], values, views, actions: turn.actions };
  }
}
