import { html, nothing } from 'lit';
import type { GatedAction, Origin } from '../../../src/actions/gated-action.js';
import { isFinal, statusOf, type ActionState } from '../../../src/actions/state.js';
import { addStyles } from '../../base/add-styles.js';
import { GenuiEvent } from '../../base/events.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { actionStrings } from './action-row.strings.js';
import { clientFor } from './client-for.js';
import type { ActionDetail } from './event.js';
import { renderNote, sentText } from './note.js';
import { noteStyles } from './note.styles.js';

/** Past this many, the older receipts of actions that ended well are folded away. */
const maxUnfolded = 3;

/** A block that took the button's place says that it worked, so only a message adds anything. */
const needsReceipt = (state: ActionState): boolean =>
  state.replaced ? !!state.message : isFinal(state) || !!state.attempt;

/**
 * The presses of an answer that no button shows any more: its row was filtered out, another one was picked, or its
 * block was replaced. They are listed under the answer, and those with no result yet are still checked.
 */
export class Receipts {
  #listed: GatedAction[] = [];
  /** The reader has been told that these were under way, and must hear how they ended. */
  readonly #awaited = new WeakSet<GatedAction>();
  readonly #redraw = (): void => this.host.requestUpdate();
  #isScheduled = false;

  constructor(private readonly host: GenuiElement) {
    addStyles(host, noteStyles);
    host.addController({ hostDisconnected: () => this.clear() });
  }

  clear(): void {
    this.#list([]);
  }

  render(): unknown {
    clientFor(this.host).onRowChange = this.#scheduleUpdate;
    this.#scheduleUpdate();
    const states = this.#listed.flatMap(({ state }) => state ?? []);
    const folded = states.filter(({ cause }) => statusOf[cause] === 'done').slice(0, -maxUnfolded);
    const notes = (some: ActionState[]): unknown => some.map((state) => this.#renderReceipt(state));
    return html`<div class=${states.length ? 'notes' : 'visually-hidden'} role="status">
      ${
        folded.length
          ? html`<details class="earlier">
              <summary>${this.host.say(actionStrings.actionEarlier, { count: folded.length })}</summary>
              ${notes(folded)}
            </details>`
          : nothing
      }
      ${notes(states.filter((state) => !folded.includes(state)))}
    </div>`;
  }

  /** It waits until every row has been drawn. */
  readonly #scheduleUpdate = (): void => {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setTimeout(() => {
      this.#isScheduled = false;
      this.#list(this.host.isConnected ? clientFor(this.host).pressesWithoutButton() : []);
    });
  };

  #list(presses: GatedAction[]): void {
    const before = this.#listed;
    for (const action of before) action.watchers.delete(this.#redraw);
    this.#listed = presses.filter((action) => {
      const state = action.state!;
      return needsReceipt(state) || (this.#awaited.has(action) && !state.replaced);
    });
    for (const action of this.#listed) {
      action.watchers.add(this.#redraw);
      if (!action.state!.attempt) continue;
      this.#awaited.add(action);
      action.check(this.#origin(action.state!));
    }
    if (before.length !== this.#listed.length || before.some((action, at) => action !== this.#listed[at]))
      this.#redraw();
  }

  #origin({ pressed }: ActionState): Origin {
    const id = pressed!.block;
    return {
      label: pressed!.label,
      blockId: id,
      confirm: async () => false,
      announce: (change) =>
        this.host.dispatchEvent(new GenuiEvent<ActionDetail>('genui-action', { ...change, id, path: '' })),
    };
  }

  #renderReceipt(state: ActionState): unknown {
    const label = html`<bdi>${state.pressed!.label}</bdi>:`;
    const sent = state.replaced ? undefined : sentText(this.host, state);
    return renderNote(this.host, state, { label, sent, part: 'receipt' });
  }
}
