import { sleep } from '../../timing/backoff.js';
import { EventLog } from '../../wire/event-log.js';
import { failureEvent } from '../../wire/failures.js';
import { recoveredMessages } from '../conversations/model-history.js';
import { belongsTo, keyOf, type Head, type StoredEvent } from '../conversations/records.js';
import type { Repository } from '../conversations/repository.js';
import type { Transaction } from '../conversations/transaction.js';
import { ownerOf, type Requester } from '../http/owner.js';
import type { Settings } from '../http/settings.js';
import { leaseTtl } from '../stores/lease.js';
import { readLogPart, type RunningAnswer } from './running-answer.js';

const stopTtl = 60_000;
/** How often an answer on another instance is looked at, in milliseconds. */
export const pollInterval = 100;

/** The answers that are running, here or on another instance, and those whose process has died. */
export class Runs {
  /** Those that this process is making or has yet to save, by id. */
  readonly local = new Map<string, RunningAnswer>();

  constructor(
    readonly repository: Repository,
    private readonly settings: Settings,
  ) {}

  async isAlive(answer: string): Promise<boolean> {
    return this.local.has(answer) || !!(await this.settings.store.get(keyOf.lease(answer)));
  }

  /** It may be running on any instance, or be about to start. */
  async stop(answer: string): Promise<void> {
    const local = this.local.get(answer);
    if (local) local.stop();
    else await this.settings.store.set(keyOf.stop(answer), '1', stopTtl);
  }

  /** A conversation's head, after any abandoned answer has been ended. It may be someone else's, or erased. */
  async recoveredHead(id: string): Promise<Head | undefined> {
    const head = await this.repository.head(id);
    if (!head || !(await this.#abandoned(head)).length) return head;
    return this.repository.edit(
      id,
      async (transaction) => (await this.recover(transaction), transaction.head),
    );
  }

  /** Ends each answer whose process has died, and keeps it as far as its log goes. */
  async recover(transaction: Transaction): Promise<void> {
    const { head, lock } = transaction;
    for (const { index, answer } of await this.#abandoned(head)) {
      const log = new EventLog<StoredEvent>();
      let logParts = 0;
      for (let part; (part = await readLogPart(lock, head.id, answer, logParts)); logParts++)
        for (const event of part.events) log.push(event);
      await transaction.finishAnswer(index, answer, ({ messages, parts, events: opening, state }) => {
        if (state !== 'running') return {};
        const events = [
          ...(logParts ? log.events : opening),
          failureEvent('disconnected'),
          { type: 'end' } as const,
        ];
        const sets = events.flatMap((event) => ('key' in event ? [event.key] : []));
        return {
          events,
          messages: recoveredMessages(messages, events, this.settings.registry),
          parts: [...new Set([...parts, ...sets])],
        };
      });
      while (logParts--) await lock.delete(keyOf.log(head.id, answer, logParts));
    }
  }

  /** Erases a conversation of the requester's, or what an expired one has left. Resolves to the answers it stopped. */
  async erase(id: string, requester: Requester): Promise<string[]> {
    const { list } = this.repository;
    const holder = ownerOf(requester);
    const listedAs = holder &&
      (await list.ids(holder)).includes(id) && { user: requester.user?.id ?? null, holder, key: '' };
    const erase = async (transaction: Transaction): Promise<string[] | undefined> => {
      if (!belongsTo(transaction.head, requester)) return undefined;
      const running = transaction.head.running.map(({ answer }) => answer);
      for (const answer of running) await this.stop(answer);
      await transaction.erase();
      return running;
    };
    const stopped = await this.repository.edit(id, erase, listedAs || undefined);
    if (!stopped && listedAs) await list.remove(holder, id);
    return stopped ?? [];
  }

  /** Waits for answers that were stopped, but no longer than it takes to tell that a process has died. */
  async untilEnded(answers: string[]): Promise<void> {
    const deadline = Date.now() + leaseTtl;
    for (const answer of answers)
      while (Date.now() < deadline && (await this.isAlive(answer))) await sleep(pollInterval);
  }

  async #abandoned({ running }: Head): Promise<Head['running']> {
    const alive = await Promise.all(running.map(({ answer }) => this.isAlive(answer)));
    return running.filter((_, at) => !alive[at]);
  }
}
