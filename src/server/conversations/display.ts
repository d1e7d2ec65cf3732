import type { DataSet } from '../../../registry/definition.js';
import { toolName } from '../../../registry/names.js';
import type { OfferedData } from '../../../registry/tool/offer.js';
import { WireMapper } from '../../adapters/wire-mapper.js';
import { Answer } from '../../answer/answer.js';
import type { ModelEvent } from '../../model/model.js';
import { walkBlocks, type ResolvedBlock } from '../../resolve/resolved.js';
import type { Identity } from '../http/operation.js';
import { untilAborted } from '../http/time-limit.js';
import type { DataSets } from './data-sets.js';
import type { ChatSettings } from './options.js';
import type { RunningAnswer } from './running-answer.js';

const maxProblemsTold = 12;

function describeProblem([{ type, level, faults }, path]: [ResolvedBlock, string]): string {
  const reasons = faults.map(({ reason, field }) => (field ? `${reason} at ${field}` : reason)).join(', ');
  const name = type && ` (${type.slice(0, 64)})`;
  return `\n- Block ${path}${name} was ${level === 2 ? 'simplified' : 'shown as plain text'}: ${reasons.slice(0, 300)}`;
}

/** The reader's side of one answer: it relays events, sends the sets that they name, and tells how they drew. */
export class Display<User extends Identity> {
  readonly #mapper = new WireMapper(toolName);
  readonly #sent = new Map<string, DataSet | undefined>();
  readonly #named = new Set<string>();
  /** Each `generateUI` call, read as it arrives, so that a set can go as soon as it is named. */
  readonly #calls = new Map<string | undefined, Answer>();
  #dataLength = 0;

  constructor(
    private readonly answer: Pick<RunningAnswer, 'emit'>,
    private readonly sets: DataSets<User>,
    private readonly pageData: Record<string, OfferedData>,
    private readonly settings: ChatSettings<User>,
  ) {}

  get hasContent(): boolean {
    return this.#mapper.hasContent;
  }

  /** Returns true when `sendData()` has work to do. */
  show(written: ModelEvent): boolean {
    const event = this.#mapper.map(written);
    if (event) this.answer.emit(event);
    if (event?.type !== 'tool_input') return false;

    this.#call(event.id).push(event);
    return this.#named.size > this.#sent.size;
  }

  async sendData(): Promise<void> {
    for (const name of this.#named) {
      if (this.#sent.has(name)) continue;
      this.#sent.set(name, undefined);
      try {
        const data = await this.sets.load(name);
        if (!data) continue;
        const text = JSON.stringify(data);
        const length = this.#dataLength + JSON.stringify([name, null]).length + text.length;
        if (length > this.settings.registry.policy.maxDataLength)
          throw new RangeError("With it, the answer's data would be longer than policy.maxDataLength.");
        this.#dataLength = length;
        this.#sent.set(name, data);
        const key = await this.sets.keep(name, text);
        this.answer.emit({ type: 'data', name, ...data }, key ? { type: 'data', name, key } : undefined);
      } catch (cause) {
        this.settings.onError(new Error(`The data set "${name}" was not sent.`, { cause }));
      }
    }
  }

  /** Sends any set that a finished call names and that has not gone yet. Resolves to what the reader got. */
  async finish(id: string, signal: AbortSignal): Promise<string> {
    const answer = this.#call(id);
    this.#calls.delete(id);
    answer.data = this.#data();
    answer.push({ type: 'end' });
    await answer.load();
    if (this.#named.size > this.#sent.size && !signal.aborted) {
      await untilAborted(this.sendData(), signal).catch(() => {});
      answer.data = this.#data();
      await answer.load();
    }
    const blocks = answer.blocks();
    if (!blocks.length) return 'Nothing was shown: the input held no blocks.';
    const problems = [...walkBlocks(blocks)].filter(([{ level }]) => level > 1);
    const lines = problems.slice(0, maxProblemsTold).map(describeProblem);
    if (problems.length > maxProblemsTold) lines.push(`\n- and ${problems.length - maxProblemsTold} more`);
    if (answer.overflowed) lines.push('\n- The input was too large, and its end was not shown');
    return lines.length
      ? `Shown to the user, but not all as written. Avoid these faults from now on:${lines.join('')}`
      : 'Shown to the user.';
  }

  #call(id: string | undefined): Answer {
    if (!this.#calls.has(id)) {
      const { registry } = this.settings;
      const onMissingData = (name: string): void => this.#name(name);
      const onString = (key: string, name: string): unknown =>
        registry.hasField(key, 'data') && this.#name(name);
      const withheld = (name: string): boolean => !this.#sent.get(name);
      this.#calls.set(id, new Answer(registry, { onString, onMissingData, withheld, timeSlice: 15 }));
    }
    return this.#calls.get(id)!;
  }

  #name(name: string): void {
    if (this.sets.has(name)) this.#named.add(name);
  }

  #data(): Record<string, DataSet> {
    const announced = Object.entries(this.pageData).map(([name, { headers }]) => [
      name,
      { headers, rows: [] },
    ]);
    return Object.fromEntries([...announced, ...this.#sent]) as Record<string, DataSet>;
  }
}
