import type { App } from '@modelcontextprotocol/ext-apps';
import type { Snapshot } from '../../src/answer/snapshot.js';
import { longestLiveReport } from '../../src/wire/turn.js';
import type { GenuiStream } from '../stream/stream.js';

/** A snapshot whose only events are the results of actions, as the host sends the answer itself again. */
export type ViewState = Snapshot & { notes?: string[] };

const saveDelay = 300;

/** Tells the host what the reader has done: for the model's next turn, and for when the view is opened again. */
export class Memory {
  /** What the model should hear of this answer's actions. */
  notes: string[];
  /** What the model should hear if the answer is not shown as its result said. */
  fault: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #told = '';
  #kept: string;

  constructor(
    private readonly app: App,
    private readonly stream: GenuiStream,
    private readonly saved: ViewState | undefined,
  ) {
    this.notes = saved?.notes ?? [];
    this.#kept = JSON.stringify(saved ?? null);
    for (const type of ['input', 'change', 'click', 'keyup', 'genui-change']) {
      stream.addEventListener(type, () => {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => void this.save(), saveDelay);
      });
    }
    for (const type of ['genui-commit', 'genui-action'])
      stream.addEventListener(type, () => queueMicrotask(() => void this.save()));
  }

  /** It never rejects, as a host need not support either request. What failed is sent again at the next save. */
  async save(): Promise<void> {
    clearTimeout(this.#timer);
    await Promise.all([
      this.#keep().catch(() => (this.#kept = '')),
      this.#tell().catch(() => (this.#told = '')),
    ]);
  }

  #state(): ViewState {
    const events = [...(this.saved?.events ?? []), ...this.stream.life!.results];
    return { ...this.stream.readerInput()!, events, notes: this.notes };
  }

  async #keep(): Promise<void> {
    const { maxBytes, readOnly } = this.app.getHostCapabilities()?.viewState ?? {};
    const state = this.#state();
    if (!maxBytes || readOnly || this.#kept === (this.#kept = JSON.stringify(state))) return;
    // What was pressed matters most.
    const fitting = [
      state,
      { ...state, events: [], views: {} },
      { ...state, events: [], views: {}, values: {} },
    ].find((one) => new Blob([JSON.stringify(one)]).size <= maxBytes);
    if (fitting) await this.app.setViewState({ ...fitting });
  }

  async #tell(): Promise<void> {
    await this.stream.updateComplete;
    const shows = this.stream.life!.answer.live?.summarize().slice(0, longestLiveReport);
    const report =
      shows && `The user's page reports, unverified, what this answer now shows: ${JSON.stringify(shows)}`;
    const text = [this.fault, ...this.notes, report].filter(Boolean).join('\n');
    if (this.#told !== (this.#told = text))
      await this.app.updateModelContext({ content: [{ type: 'text', text }] });
  }
}
