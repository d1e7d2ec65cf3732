import { currentVersion, longestLiveReport, maxLiveReports } from '../../src/answer/turn.js';
import type { PageTurn } from './conversation.js';
import type { GenuiTurn } from './turn.js';

/** What the latest live answers before `asked` show. Only the page knows that, as it has the reader's inputs. */
export function liveReports(elements: readonly GenuiTurn[], asked: PageTurn): object[] | undefined {
  const reports = elements
    .filter(({ turn, streams }) => turn.at < asked.at && streams[0]?.life?.answer.live)
    .sort((a, b) => a.turn.at - b.turn.at)
    .slice(-maxLiveReports)
    .map(({ turn, streams }) => ({
      message: currentVersion(turn).message.slice(0, 80),
      shows: streams[0]!.life!.answer.live!.summarize().slice(0, longestLiveReport),
    }))
    .filter(({ shows }) => shows);
  return reports.length ? reports : undefined;
}
