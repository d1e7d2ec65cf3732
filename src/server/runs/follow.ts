import type { DataSet } from '../../../registry/definition.js';
import { sleep } from '../../wire/backoff.js';
import { eventsAfter } from '../../wire/event-log.js';
import { eventResponse, type EventWriter } from '../../wire/event-response.js';
import { failureEvent } from '../../wire/failures.js';
import type { Conversations } from '../conversations/conversations.js';
import { keyOf, type StoredEvent } from '../conversations/records.js';
import type { Settings } from '../http/settings.js';
import { untilAborted } from '../http/time-limit.js';
import { readJson } from '../stores/json.js';
import { readLogPart } from './running-answer.js';

/** How often the log of an answer on another instance is read, in milliseconds. */
const pollInterval = 100;

export interface AnswerAddress {
  conversation: string;
  index: number;
  answer: string;
  /** The conversation lists it as running. An id alone proves nothing, as a page can report a turn with any id. */
  running: boolean;
}

/** Gives one reader an answer from where they left off, wherever it is being made and whether or not it is over. */
class Follower {
  constructor(
    private readonly conversations: Conversations,
    private readonly settings: Settings,
    private readonly address: AnswerAddress,
    private readonly writer: EventWriter,
    private position: number,
  ) {}

  async run(): Promise<void> {
    const { store } = this.settings;
    const { conversation, answer } = this.address;
    const { signal, emit } = this.writer;
    if (!this.address.running) return void (await this.#sendEnd());
    const local = this.conversations.running.get(answer);
    if (local) {
      const leave = local.follow(this.position, emit);
      return untilAborted(local.ended, signal)
        .catch(() => {})
        .finally(leave);
    }
    for (let number = 0; !signal.aborted;) {
      if (!(await store.get(keyOf.lease(answer))) && (await this.#sendEnd())) return;
      const part = await readLogPart(store, conversation, answer, number);
      if (part) await this.#send(part.events, part.start);
      if (part?.full) number++;
      else await sleep(pollInterval);
    }
  }

  /** Resolves to false if the answer turns out to be running. */
  async #sendEnd(): Promise<boolean> {
    const { conversation, index, answer } = this.address;
    const head = await this.conversations.find(conversation);
    const turn = head && (await this.conversations.archive.turn(head, index));
    const version = turn?.versions.find(({ id }) => id === answer);
    if (version?.state === 'running' && head!.running.some((one) => one.answer === answer)) return false;
    const events = version?.events ?? [];
    const ending = events.findIndex(({ type }) => type === 'error' || type === 'end');
    // After a crash the reader may have had more than the log, and must still be told of the end.
    const content = events.slice(0, ending < 0 ? undefined : ending);
    await this.#send(content, 0);
    const closing =
      ending < 0 ? [failureEvent('disconnected'), { type: 'end' } as const] : events.slice(ending);
    await this.#send(closing, this.position);
    return true;
  }

  async #send(events: StoredEvent[], start: number): Promise<void> {
    for (const [event, id] of eventsAfter(events, this.position, start)) {
      this.position = id;
      if (!('key' in event)) this.writer.emit(event, id);
      else {
        const data = await readJson<DataSet>(this.settings.store, event.key);
        if (data) this.writer.emit({ type: 'data', name: event.name, ...data }, id);
      }
      await this.writer.drained();
    }
  }
}

/** The answer's events after the id `after`. If the store fails, it ends with no `end`, and the reader asks again. */
export function followResponse(
  conversations: Conversations,
  settings: Settings,
  address: AnswerAddress,
  after: number,
  { signal }: Request,
): Response {
  const { heartbeatInterval, stallTimeout, answerTimeout } = settings.limits;
  return eventResponse(
    (writer) => new Follower(conversations, settings, address, writer, after).run().catch(settings.onError),
    { signal, heartbeatInterval, writeTimeout: Math.min(stallTimeout, answerTimeout) },
  );
}
