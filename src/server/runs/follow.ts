import { sleep } from '../../timing/backoff.js';
import { eventsAfter } from '../../wire/event-log.js';
import { eventResponse, type EventWriter } from '../../wire/event-response.js';
import { failureEvent } from '../../wire/failures.js';
import { findVersion, type AnswerAddress, type StoredEvent } from '../conversations/records.js';
import { PackedSet } from '../data/packed-set.js';
import type { Settings } from '../http/settings.js';
import { untilAborted } from '../http/time-limit.js';
import { readLogPart } from './running-answer.js';
import { pollInterval, type Runs } from './runs.js';

export interface FollowRequest extends AnswerAddress {
  /** The conversation lists it as running. An id alone proves nothing, as a page can report a turn with any id. */
  running: boolean;
  /** The id of the last event that the reader has. */
  after: number;
}

/** Gives one reader an answer from where they left off, wherever it is being made and whether or not it is over. */
class Follower {
  #position: number;

  constructor(
    private readonly request: FollowRequest,
    private readonly writer: EventWriter,
    private readonly runs: Runs,
    private readonly settings: Settings,
  ) {
    this.#position = request.after;
  }

  async run(): Promise<void> {
    const { conversation, answer, running } = this.request;
    const { signal, emit } = this.writer;
    if (!running) return void (await this.#sendStored());
    const local = this.runs.local.get(answer);
    if (local) {
      const leave = local.follow(this.#position, emit);
      return untilAborted(local.ended, signal)
        .catch(() => {})
        .finally(leave);
    }
    for (let number = 0; !signal.aborted;) {
      if (!(await this.runs.isAlive(answer)) && (await this.#sendStored())) return;
      const part = await readLogPart(this.settings.store, conversation, answer, number);
      if (part) await this.#send(part.events, part.start);
      if (part?.full) number++;
      else await sleep(pollInterval);
    }
  }

  /** Sends the rest of an answer that is over. Resolves to false if it turns out to be running. */
  async #sendStored(): Promise<boolean> {
    const { conversation, index, answer } = this.request;
    const head = await this.runs.recoveredHead(conversation);
    const version = findVersion(head && (await this.runs.repository.turn(conversation, index)), answer);
    if (version?.state === 'running' && head!.running.some((one) => one.answer === answer)) return false;
    const events = version?.events ?? [];
    const ending = events.findIndex(({ type }) => type === 'error' || type === 'end');
    await this.#send(events.slice(0, ending < 0 ? undefined : ending), 0);
    // After a crash the reader may have had more than the log, and must still be told of the end.
    const closing =
      ending < 0 ? [failureEvent('disconnected'), { type: 'end' } as const] : events.slice(ending);
    await this.#send(closing, this.#position);
    return true;
  }

  async #send(events: StoredEvent[], start: number): Promise<void> {
    for (const [event, id] of eventsAfter(events, this.#position, start)) {
      this.#position = id;
      const sent = 'key' in event ? await this.#readSet(event.name, event.key) : event;
      if (sent) this.writer.emit(sent, id);
      await this.writer.drained();
    }
  }

  async #readSet(name: string, key: string): Promise<Uint8Array[] | undefined> {
    const json = await this.settings.store.get(key);
    return json ? new PackedSet(json).toEvent(name) : undefined;
  }
}

/** The rest of an answer. If the store fails, the response stops with no `end`, and the reader asks again. */
export function followResponse(
  request: FollowRequest,
  signal: AbortSignal,
  runs: Runs,
  settings: Settings,
): Response {
  const { heartbeatInterval, stallTimeout, answerTimeout } = settings.limits;
  return eventResponse(
    (writer) => new Follower(request, writer, runs, settings).run().catch(settings.onError),
    {
      signal,
      heartbeatInterval,
      writeTimeout: Math.min(stallTimeout, answerTimeout),
    },
  );
}
