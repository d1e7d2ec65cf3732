import type { DataSet } from '../../../registry/definition.js';
import type { OfferedData } from '../../../registry/tool.js';
import { Answer, readAnswer } from '../../answer.js';
import { walkBlocks, type ResolvedBlock } from '../../resolve/resolved.js';
import type { WireEvent } from '../../wire/events.js';
import type { Emit } from '../event-response.js';
import type { Identity } from '../operation.js';
import type { Settings } from '../options.js';
import type { DataSets } from './data-sets.js';

const mentionsDataRef = /data.?ref/i;
// Holds the field's name until the longest name of a set has followed it.
const tailLength = 100;
const maxProblemsTold = 12;

function describeProblem([{ type, level, faults }, path]: [ResolvedBlock, string]): string {
  const reasons = faults.map(({ reason, field }) => (field ? `${reason} at ${field}` : reason)).join(', ');
  const name = type && ` (${type.slice(0, 64)})`;
  return `\n- Block ${path}${name} was ${level === 2 ? 'simplified' : 'shown as plain text'}: ${reasons.slice(0, 300)}`;
}

/** The reader's side of one answer: it relays events, sends the sets that they name, and tells how they drew. */
export class Display<User extends Identity> {
  /** Something has been sent that a reader can see. */
  hasContent = false;
  readonly #sent = new Map<string, DataSet | undefined>();
  readonly #named = new Set<string>();
  /** The call that is arriving, read by the page's own resolver to learn which sets it names. */
  #watched: { id: string | undefined; answer: Answer; tail: string } | undefined;
  #afterText = false;
  #newParagraph = false;

  constructor(
    private readonly emit: Emit,
    private readonly sets: DataSets<User>,
    private readonly pageData: Record<string, OfferedData>,
    private readonly settings: Settings<User>,
  ) {}

  /** The next model call's prose must not run on from this one's. */
  endParagraph(): void {
    this.#newParagraph = this.#afterText;
  }

  /** Returns true when `sendData()` has work to do. */
  show(event: WireEvent): boolean {
    if (event.type === 'text' && this.#newParagraph) event = { ...event, delta: `\n\n${event.delta}` };
    this.#newParagraph = false;
    this.#afterText = event.type === 'text';
    this.hasContent ||= 'delta' in event && /\S/.test(event.delta);
    this.emit(event);
    if (event.type !== 'tool_input') return false;

    if (!this.#watched || this.#watched.id !== event.id) this.#watch(event.id);
    const watched = this.#watched;
    if (!watched) return false;
    watched.answer.push(event);
    const recent = watched.tail + event.delta;
    watched.tail = recent.slice(-tailLength);
    if (mentionsDataRef.test(recent)) watched.answer.blocks();
    return this.#named.size > this.#sent.size;
  }

  async sendData(): Promise<void> {
    for (const name of this.#named) {
      if (this.#sent.has(name)) continue;
      this.#sent.set(name, undefined);
      try {
        const data = await this.sets.load(name);
        if (!data) continue;
        this.#sent.set(name, data);
        this.emit({ type: 'data', name, ...data });
      } catch (cause) {
        this.settings.onError(new Error(`The data set "${name}" failed to load.`, { cause }));
      }
    }
  }

  /** Sends any set that the finished input of a call names and that has not gone yet. */
  async complete(input: string): Promise<void> {
    if (!this.sets.names.length) return;
    (await readAnswer(input, { registry: this.settings.registry, data: this.#spies() })).blocks();
    await this.sendData();
  }

  /** The result of a `generateUI` call: what the reader got. */
  async report(input: string): Promise<string> {
    const announced = Object.entries(this.pageData).map(([name, { headers }]) => [
      name,
      { headers, rows: [] },
    ]);
    const data = Object.fromEntries([...announced, ...this.#sent]) as Record<string, DataSet>;
    const blocks = (await readAnswer(input, { registry: this.settings.registry, data })).blocks();
    if (!blocks.length) return 'Nothing was shown: the input held no blocks.';
    const problems = [...walkBlocks(blocks)].filter(([{ level }]) => level > 1);
    if (!problems.length) return 'Shown to the user.';
    const untold = problems.length - maxProblemsTold;
    const lines = problems.slice(0, maxProblemsTold).map(describeProblem).join('');
    return `Shown to the user, but not all as written. Avoid these faults from now on:${lines}${untold > 0 ? `\n- and ${untold} more` : ''}`;
  }

  #watch(id: string | undefined): void {
    if (!this.sets.names.length) return;
    this.#watched = {
      id,
      tail: '',
      answer: new Answer({ registry: this.settings.registry, data: this.#spies() }),
    };
  }

  /** Stands in for the server's sets, and notes each one that the resolver asks for. */
  #spies(): Record<string, DataSet> {
    const spy = (name: string): [string, PropertyDescriptor] => [
      name,
      { get: () => void this.#named.add(name) },
    ];
    return Object.defineProperties({}, Object.fromEntries(this.sets.names.map(spy)));
  }
}
