import { toolName } from '../../../registry/names.js';
import { WireMapper } from '../../adapters/wire-mapper.js';
import type { ModelEvent, Source } from '../../model/model.js';
import type { WireEvent } from '../../wire/events.js';
import type { SetCatalog } from '../data/catalog.js';
import type { PackedSet } from '../data/packed-set.js';
import type { Identity } from '../http/operation.js';
import type { Settings } from '../http/settings.js';
import { untilAborted } from '../http/time-limit.js';
import { Activity } from '../tools/activity.js';
import { SourceList, tidySource } from '../tools/source-list.js';
import type { ToolObserver } from '../tools/toolbox.js';
import { describeReview, reviewCall, type Review, type ReviewSetting } from './review.js';
import { SetSender } from './set-sender.js';

/** Where an answer goes, and what is known of the page that draws it. */
export interface Page extends Pick<ReviewSetting, 'start' | 'pageData'> {
  emit(event: WireEvent): void;
  emitSet(name: string, set: PackedSet): unknown;
}

export interface ReviewedCall {
  review: Review;
  /** The review in words, for the model. */
  note: string;
}

/** The reader's side of one answer: it relays events, sends the sets that they name, and reviews each call. */
export class Presenter<User extends Identity> implements ToolObserver {
  readonly sets: SetSender<User>;
  readonly #mapper = new WireMapper(toolName);
  /** The input of each `generateUI` call, by its id. */
  #inputs = new Map<string, string>();
  #inputsAtCheckpoint = new Map<string, string>();
  readonly #sources = new SourceList();
  #activities = 0;
  #lastText = '';

  constructor(
    private readonly page: Page,
    private readonly catalog: SetCatalog<User>,
    private readonly settings: Settings,
  ) {
    this.sets = new SetSender(catalog, page.emitSet, settings);
  }

  get hasContent(): boolean {
    return this.#mapper.hasContent;
  }

  show(written: ModelEvent): void {
    const event = this.#mapper.map(written.type === 'source' ? this.#citationMark(written) : written);
    if (written.type === 'checkpoint') this.#inputsAtCheckpoint = new Map(this.#inputs);
    if (written.type === 'rewind') this.#inputs = new Map(this.#inputsAtCheckpoint);
    if (event?.type === 'text') this.#lastText = event.delta;
    if (event) this.page.emit(event);
    if (event?.type !== 'tool_input') return;
    const { id = '', delta } = event;
    this.#inputs.set(id, (this.#inputs.get(id) ?? '') + delta);
    if (!this.catalog.isEmpty) this.sets.finder.write(id, delta);
  }

  beginActivity(label: string | undefined): Activity {
    return new Activity(`${++this.#activities}`, label, this.page.emit);
  }

  cite(sources: readonly Source[]): (Source & { n: number })[] {
    const listed = sources.map(tidySource).flatMap((source) => {
      const n = this.#sources.add(source);
      return n ? { n, ...source } : [];
    });
    const urls = listed.flatMap(({ url }) => url ?? []);
    if (urls.length) this.page.emit({ type: 'links', urls });
    return listed;
  }

  /** For the end of the answer. */
  listSources(): void {
    if (this.hasContent) for (const event of this.#sources.events()) this.page.emit(event);
  }

  /** For a call that has ended. It first sends any set that the call needs and that has not gone yet. */
  async review(id: string, signal: AbortSignal): Promise<ReviewedCall> {
    const { sets, page, settings } = this;
    const input = this.#inputs.get(id) ?? '';
    const others = [...this.#inputs].flatMap(([other, text]) => (other === id ? [] : text));
    const setting = {
      ...page,
      registry: settings.registry,
      ask: this.catalog.asker(signal),
      onMissingData: (name: string) => sets.finder.add(name),
    };
    sets.finder.addComputed(input);
    for (;;) {
      if (!signal.aborted) await untilAborted(sets.send(), signal).catch(() => {});
      const reviewed = await sets.withRows(async (data) => {
        const review = await reviewCall(input, others, { ...setting, data });
        if (sets.hasUnsent && !signal.aborted) return undefined;
        return {
          review,
          note: describeReview(review) + (review.live ? await sets.describeLoaded(data) : ''),
        };
      });
      if (reviewed) return reviewed;
    }
  }

  /** The number that follows a statement which the provider ties to a source. */
  #citationMark({ source, cited }: Extract<ModelEvent, { type: 'source' }>): ModelEvent {
    const number = this.#sources.add(tidySource(source));
    const mark = `${/\s$/.test(this.#lastText) ? '' : ' '}[${number}]`;
    return { type: 'text', delta: cited && number && !this.#lastText.endsWith(`[${number}]`) ? mark : '' };
  }
}
