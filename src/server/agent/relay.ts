import type { ModelEvent, Usage } from '../../model/model.js';
import { stopFailure } from '../../model/stop-reasons.js';
import type { Identity } from '../http/operation.js';
import { untilAborted } from '../http/time-limit.js';
import type { AgentTurn } from './agent.js';
import { DeltaBatcher } from './delta-batcher.js';
import { Reply } from './reply.js';

/** Shows one reply to the reader as it is written, until it ends or the watchdog aborts. It never rejects. */
export async function relayReply<User extends Identity>(
  stream: (signal: AbortSignal) => AsyncIterable<ModelEvent>,
  turn: AgentTurn<User>,
  onUsage?: (usage: Usage) => void,
): Promise<{ reply: Reply; failure: unknown }> {
  const { presenter, watchdog, report } = turn;
  const { signal } = watchdog;
  const reply = new Reply();
  let sending: Promise<void> | undefined;

  const batcher = new DeltaBatcher((event) => {
    // This may run from a timer, where an exception would end the process.
    try {
      reply.take(event);
      presenter.show(event);
      if (presenter.sets.hasUnsent && !signal.aborted) sending = presenter.sets.send();
    } catch (error) {
      watchdog.abort(error);
    }
  });

  const listen = async (): Promise<void> => {
    signal.throwIfAborted();
    watchdog.resetStallTimer();
    for await (const event of stream(signal)) {
      if (signal.aborted) return;
      if (event.type === 'usage') {
        for (const name of Object.keys(report.usage) as (keyof Usage)[])
          report.usage[name] += event.usage[name] ?? 0;
        turn.onUsage(event.usage);
        onUsage?.(event.usage);
      }
      batcher.push(event);
      // Rows go before the text that follows their name, and that wait is no silence of the model's.
      if (sending || event.type === 'buffering') watchdog.pauseStallTimer();
      if (sending) sending = void (await sending);
      if (event.type !== 'buffering') watchdog.resetStallTimer();
    }
  };

  // A model that is aborted may end its stream without an error.
  const error = await untilAborted(listen(), signal).then(
    (): unknown => signal.reason,
    (cause: unknown) => cause,
  );
  batcher.close();
  watchdog.pauseStallTimer();
  turn.stopReason = reply.stopReason;
  // Only the token counts follow a stop reason, and an answer is whole without them.
  return { reply, failure: (reply.stopReason ? undefined : error) ?? stopFailure(reply.stopReason) };
}
