import type { DataSet } from '../../../registry/definition.js';
import { toolName } from '../../../registry/names.js';
import type { OfferedData } from '../../../registry/tool/offer.js';
import { WireMapper } from '../../adapters/wire-mapper.js';
import { Answer } from '../../answer/answer.js';
import { pause } from '../../data/batches.js';
import { describeData } from '../../data/describe-data.js';
import { serverTimeSlice } from '../../live/language/limits.js';
import { SetNames } from '../../live/set-names.js';
import type { ModelEvent, Source } from '../../model/model.js';
import { createParser } from '../../resolve/block-list.js';
import { hasFault, walkBlocks, type Fault, type ResolvedBlock } from '../../resolve/resolved.js';
import type { ChatSettings } from '../conversations/options.js';
import type { AppSets } from '../data/data-sets.js';
import type { Identity } from '../http/operation.js';
import { untilAborted } from '../http/time-limit.js';
import type { RunningAnswer } from '../runs/running-answer.js';
import { Activity } from '../tools/activity.js';
import { Sources, tidy } from '../tools/sources.js';
import type { Audience } from '../tools/toolbox.js';

const maxProblemsTold = 12;
/** Each step on a set with more characters than this takes long enough to let other work in after it. */
const longText = 200_000;

const describeFault = ({ reason, field, message }: Fault): string =>
  `${reason}${field ? ` at ${field}` : ''}${message ? ` (${message.replace(/\s+/g, ' ')})` : ''}`;

function describeProblem([{ type, level, faults }, path]: [ResolvedBlock, string]): string {
  const reasons = faults.map(describeFault).join(', ');
  const name = type && ` (${type.slice(0, 64)})`;
  return `\n- Block ${path}${name} was ${level === 2 ? 'simplified' : 'shown as plain text'}: ${reasons.slice(0, 300)}`;
}

/** The reader's side of one answer: it relays events, sends the sets that they name, and tells how they drew. */
export class Display<User extends Identity> implements Audience {
  readonly #mapper = new WireMapper(toolName);
  readonly #sent = new Map<string, DataSet | undefined>();
  readonly #named = new Set<string>();
  /** Each `generateUI` call, read as it arrives, so that a set can go as soon as it is named. */
  readonly #calls = new Map<string | undefined, Answer>();
  readonly #setNames = new SetNames((name) => this.sets.has(name));
  /** Sets of which the model has learnt in this answer what their columns hold. */
  readonly #described = new Set<string>();
  readonly #sources = new Sources();
  #activities = 0;
  #lastText = '';
  #dataLength = 0;
  #sending = Promise.resolve();

  constructor(
    private readonly answer: Pick<RunningAnswer, 'emit'>,
    private readonly sets: AppSets<User>,
    private readonly pageData: Record<string, OfferedData>,
    private readonly settings: ChatSettings<User>,
  ) {}

  get hasContent(): boolean {
    return this.#mapper.hasContent;
  }

  /** Returns true when `sendData()` has work to do. */
  show(written: ModelEvent): boolean {
    const event = this.#mapper.map(written.type === 'source' ? this.#mark(written) : written);
    if (event?.type === 'text') this.#lastText = event.delta;
    if (event) this.answer.emit(event);
    if (event?.type !== 'tool_input') return false;

    this.#call(event.id).push(event);
    return this.#named.size > this.#sent.size;
  }

  begin(label: string | undefined): Activity {
    return new Activity(`${++this.#activities}`, label, (event) => this.answer.emit(event));
  }

  cite(sources: readonly Source[]): (Source & { n: number })[] {
    const listed = sources.map(tidy).flatMap((source) => {
      const n = this.#sources.add(source);
      return n ? { n, ...source } : [];
    });
    const urls = listed.flatMap(({ url }) => url ?? []);
    if (urls.length) this.answer.emit({ type: 'links', urls });
    return listed;
  }

  /** For the end of the answer. */
  listSources(): void {
    if (this.hasContent) for (const event of this.#sources.events()) this.answer.emit(event);
  }

  /** Resolves when every set that has been named so far has gone, or has failed. */
  sendData(): Promise<void> {
    return (this.#sending = this.#sending.then(() => this.#sendNamed()));
  }

  async #sendNamed(): Promise<void> {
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
        if (text.length > longText) await pause();
        const key = await this.sets.keep?.(name, text);
        if (text.length > longText) await pause();
        this.answer.emit({ type: 'data', name, ...data }, key ? { type: 'data', name, key } : undefined);
      } catch (cause) {
        this.settings.onError(new Error(`The data set "${name}" was not sent.`, { cause }));
      }
    }
  }

  /** Sends any set that a finished call names and that has not gone yet. Resolves to what the reader got. */
  async finish(id: string, signal: AbortSignal): Promise<string> {
    const answer = this.#call(id);
    answer.push({ type: 'end' });
    for (const event of answer.events)
      if (event.type === 'tool_input')
        this.#setNames.computedIn(event.delta).forEach((name) => this.#name(name));
    await this.#resolve(answer, signal);
    const blocks = await this.#inContext(answer, signal);
    if (!blocks.length) return 'Nothing was shown: the input held no blocks.';
    const problems = [...walkBlocks(blocks)].filter(([{ level }]) => level > 1);
    const lines = problems.slice(0, maxProblemsTold).map(describeProblem);
    if (problems.length > maxProblemsTold) lines.push(`\n- and ${problems.length - maxProblemsTold} more`);
    if (answer.overflowed) lines.push('\n- The input was too large, and its end was not shown');
    const verdict = lines.length
      ? `Shown to the user, but not all as written. Avoid these faults from now on:${lines.join('')}`
      : 'Shown to the user.';
    return answer.live ? verdict + (await this.#describeLoaded()) : verdict;
  }

  async #resolve(answer: Answer, signal: AbortSignal): Promise<void> {
    do {
      if (!signal.aborted) await untilAborted(this.sendData(), signal).catch(() => {});
      answer.data = this.#data();
      await answer.load();
    } while (this.#named.size > this.#sent.size && !signal.aborted);
  }

  /** A call's blocks. On the page, its expressions also see the names that the answer's other calls declare. */
  async #inContext(answer: Answer, signal: AbortSignal): Promise<readonly ResolvedBlock[]> {
    const blocks = answer.blocks();
    const others = [...this.#calls.values()].filter((other) => other !== answer);
    if (!others.length || ![...walkBlocks(blocks)].some(([block]) => hasFault(block, 'compute-failed')))
      return blocks;
    const whole = this.#createAnswer();
    for (const { events } of [answer, ...others])
      for (const event of events) if (event.type !== 'end') whole.push(event);
    whole.push({ type: 'end' });
    await this.#resolve(whole, signal);
    return whole.blocks().slice(0, blocks.length);
  }

  /** A set with `load` can be described only once it has been loaded. */
  async #describeLoaded(): Promise<string> {
    let text = '';
    for (const [name, data] of this.#sent) {
      if (!data || !this.sets.isUndescribed(name) || this.#described.has(name)) continue;
      this.#described.add(name);
      const { headers, rowCount, columns } = await describeData(data);
      text += `\nThe data set ${JSON.stringify({ name, headers, row_count: rowCount, columns })}`;
    }
    return text;
  }

  /** The number that follows a statement which the provider ties to a source. */
  #mark({ source, cited }: Extract<ModelEvent, { type: 'source' }>): ModelEvent {
    const number = this.#sources.add(tidy(source));
    const mark = `${/\s$/.test(this.#lastText) ? '' : ' '}[${number}]`;
    return { type: 'text', delta: cited && number && !this.#lastText.endsWith(`[${number}]`) ? mark : '' };
  }

  #call(id: string | undefined): Answer {
    if (!this.#calls.has(id)) this.#calls.set(id, this.#createAnswer());
    return this.#calls.get(id)!;
  }

  #createAnswer(): Answer {
    return new Answer(this.settings.registry, {
      onString: this.#readString,
      onMissingData: (name) => this.#name(name),
      // The page's own sets are here without their rows.
      withheld: (name) => !this.#sent.get(name),
      timeSlice: serverTimeSlice,
    });
  }

  readonly #readString = (key: string, text: string): void => {
    const { registry } = this.settings;
    if (registry.hasField(key, 'data')) this.#name(text);
    if (/^\s*[[{]\s*[{"]/.test(text)) createParser(registry, this.#readString).write(text);
    for (const name of this.#setNames.readBy(key, text)) this.#name(name);
  };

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
