import { clip } from '../../../registry/clip.js';
import { toolName } from '../../../registry/names.js';
import type { ModelEvent } from '../../model/model.js';
import type { Json, JsonObject } from '../../parse/json.js';
import { kindKey } from '../../resolve/block-list.js';
import { hasFault } from '../../resolve/resolved.js';
import { EventLog } from '../../wire/event-log.js';
import type { EventOf, WireEvent } from '../../wire/events.js';
import type { SetCatalog } from '../data/catalog.js';
import type { Identity } from '../http/operation.js';
import type { Settings } from '../http/settings.js';
import { BlockTree, idText, readInput } from './block-tree.js';
import { carriedFrom, type EarlierAnswer } from './carried.js';
import { Presenter, type Page, type ReviewedCall } from './presenter.js';
import { describeFaults, type Review } from './review.js';

/** The text of a call, and whether it is being kept from the reader. */
interface Call {
  input: string;
  revises: boolean;
}

const maxIdsTold = 60;
/** Enough of the text before a new piece to hold the start of `"revises": true`. */
const overlap = 40;
const revisesFlag = /"revises"\s*:\s*"?true/;

const failuresIn = ({ degraded }: Review): number =>
  degraded.filter(
    (block) => block.level === 3 || hasFault(block, 'compute-failed') || hasFault(block, 'data-missing'),
  ).length;

function describeBlock(block: JsonObject): string {
  const title = typeof block.title === 'string' ? ` ${JSON.stringify(clip(block.title, 24))}` : '';
  return `${JSON.stringify(clip(idText(block.id)!, 64))} ${clip(`${block[kindKey(block) ?? 'type']}`, 32)}${title}`;
}

/** A lone block is quicker to write again than to name. */
function describeIds(tree: BlockTree): string {
  const blocks = tree.all();
  return blocks.length > 1 ? `\nIds: ${blocks.slice(0, maxIdsTold).map(describeBlock).join(', ')}` : '';
}

/**
 * A presenter for a conversation, where a call may revise the answer before it. Such a call is held back until it is
 * whole. The reader then gets the whole revised answer, which so depends on no other turn.
 */
export class RevisingPresenter<User extends Identity> extends Presenter<User> {
  readonly #calls = new Map<string, Call>();
  /** What this answer has shown. */
  readonly #shown: WireEvent[];
  readonly #settings: Settings;
  readonly #rehearsal: () => Presenter<User>;
  readonly #earlierAnswers: () => AsyncIterable<EarlierAnswer>;
  #lastCall = '';
  #reviews: Promise<unknown> = Promise.resolve();

  /** `earlierAnswers` gives the latest first. */
  constructor(
    page: Page,
    catalog: SetCatalog<User>,
    settings: Settings,
    earlierAnswers: () => AsyncIterable<EarlierAnswer>,
  ) {
    const shown = new EventLog();
    const emit = (event: WireEvent): void => {
      shown.push(event);
      page.emit(event);
    };
    super({ ...page, emit }, catalog, settings);
    this.#shown = shown.events;
    this.#settings = settings;
    this.#earlierAnswers = earlierAnswers;
    this.#rehearsal = () => new Presenter({ ...page, emit() {}, emitSet() {} }, catalog, settings);
  }

  override show(event: ModelEvent): void {
    if (event.type === 'tool_start') {
      this.#lastCall = event.id;
      if (event.name === toolName) this.#calls.set(event.id, { input: '', revises: false });
      else this.#calls.delete(event.id);
    }
    const call = event.type === 'tool_input' && this.#calls.get(event.id ?? this.#lastCall);
    if (call) {
      const recent = call.input.slice(-overlap) + event.delta;
      call.input += event.delta;
      call.revises ||= revisesFlag.test(recent) && this.#saysRevises(call.input);
    }
    if (!call || !call.revises) super.show(event);
  }

  /** Calls are reviewed in order, as one may revise the one before. */
  override review(id: string, signal: AbortSignal): Promise<ReviewedCall> {
    const reviewed = this.#reviews.then(async () => {
      const call = this.#calls.get(id);
      const { review, note } = await (call?.revises
        ? this.#revise(id, call.input, signal)
        : super.review(id, signal));
      return { review, note: note + (review.empty ? '' : describeIds(this.#read(this.#shown))) };
    });
    this.#reviews = reviewed.catch(() => {});
    return reviewed;
  }

  /** The words may also stand in a block, such as in an action's params. */
  #saysRevises(input: string): boolean {
    return `${readInput(input, this.#settings.registry).envelope?.revises}` === 'true';
  }

  async #revise(id: string, input: string, signal: AbortSignal): Promise<ReviewedCall> {
    const { events, carried } = await this.#toRevise(id);
    const earlier = this.#read(events);
    const { blocks, envelope, isBroken } = readInput(input, this.#settings.registry);
    // A reader who has pressed Stop still has the earlier answer above.
    if (signal.aborted || (earlier.isEmpty && isBroken)) return super.review(`${id}-revised`, signal);
    if (isBroken)
      return this.#showUnchanged(id, earlier, carried, ['- It was cut, or is not valid JSON'], signal);

    const revised = this.#read(events);
    const removed = [envelope?.remove ?? []].flat().flatMap((one: Json) => idText(one) ?? []);
    const unknown = revised.revise(blocks, removed);
    const faults = unknown.map((one) => `- There is no block with the id ${JSON.stringify(clip(one, 64))}`);
    if (!faults.length && !earlier.isEmpty) {
      const review = await this.#rehearse(revised, signal);
      if (failuresIn(review) && failuresIn(review) > failuresIn(await this.#rehearse(earlier, signal)))
        faults.push(...describeFaults(review));
    }
    if (faults.length && !earlier.isEmpty) return this.#showUnchanged(id, earlier, carried, faults, signal);
    return this.#showRevised(id, revised, carried, signal);
  }

  /** The blocks that this answer has shown already, or else the latest earlier answer that has any. */
  async #toRevise(id: string): Promise<{ events: readonly { type: string }[]; carried: Carried }> {
    const own = this.#shown.filter((event) => event.type !== 'tool_input' || event.id !== id);
    const calls = own.flatMap((event) => (event.type === 'tool_input' ? (event.id ?? '') : []));
    if (!this.#read(own).isEmpty)
      return { events: own, carried: { withdrawn: [...new Set([id, ...calls])] } };
    for await (const answer of this.#earlierAnswers()) {
      const tree = this.#read(answer.events);
      if (!tree.isEmpty)
        return { events: answer.events, carried: { withdrawn: [id], ...carriedFrom(answer, tree) } };
    }
    return { events: [], carried: { withdrawn: [id] } };
  }

  async #showUnchanged(
    id: string,
    earlier: BlockTree,
    carried: Carried,
    faults: string[],
    signal: AbortSignal,
  ): Promise<ReviewedCall> {
    const { review } = await this.#showRevised(id, earlier, carried, signal);
    // A place that is never filled tells the reader that a part is missing.
    super.show({ type: 'wire', event: { type: 'reserve', id: `${id}-change`, height: 24 } });
    const note = 'The revision was not applied, and the user sees the earlier blocks unchanged:';
    return { review, note: [note, ...faults].join('\n') };
  }

  #showRevised(id: string, tree: BlockTree, carried: Carried, signal: AbortSignal): Promise<ReviewedCall> {
    super.show({ type: 'wire', event: { type: 'revise', ...carried } });
    for (const event of callEvents(`${id}-revised`, tree)) super.show(event);
    return super.review(`${id}-revised`, signal);
  }

  /** Reviews blocks that the reader is not shown. */
  async #rehearse(tree: BlockTree, signal: AbortSignal): Promise<Review> {
    const presenter = this.#rehearsal();
    for (const event of callEvents(toolName, tree)) presenter.show(event);
    return (await presenter.review(toolName, signal)).review;
  }

  #read(events: readonly { type: string }[]): BlockTree {
    return BlockTree.read(events, this.#settings.registry);
  }
}

type Carried = Omit<EventOf<'revise'>, 'type'>;

const callEvents = (id: string, tree: BlockTree): ModelEvent[] => [
  { type: 'tool_start', id, name: toolName },
  { type: 'tool_input', id, delta: tree.toInput() },
];
