import { html, nothing, type ReactiveController } from 'lit';
import type { ActionClient, ActionView } from '../../../src/actions/client.js';
import type { FilledForm } from '../../../src/actions/form-message.js';
import type { GatedAction, Origin } from '../../../src/actions/gated-action.js';
import { isFinal, statusOf, type ActionState } from '../../../src/actions/state.js';
import type { ActionRequest } from '../../../src/wire/action-protocol.js';
import { addStyles } from '../../base/add-styles.js';
import type { BlockElement } from '../../base/block-element.js';
import { GenuiEvent, type ChangeDetail } from '../../base/events.js';
import type { Phrase } from '../../base/phrase.js';
import { linkAttributes } from '../../markdown/addresses.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { actionStrings } from './action-row.strings.js';
import { buttonLooks } from './button.styles.js';
import { clientFor } from './client-for.js';
import { ConfirmDialog } from './confirm-dialog.js';
import { enclosingSlots, enclosingStream } from './enclosing.js';
import { entryFor, isHeld, type Entry } from './entry.js';
import type { ActionDetail } from './event.js';
import { labelOf } from './label.js';
import { liveStyles } from './live.styles.js';
import { isWorthSaying, renderNote, sentText, slowPress } from './note.js';
import { noteStyles } from './note.styles.js';

// One import gives the stream both, so the rows are live before it looks for presses that they do not show.
export { Receipts } from './receipts.js';

/** How long computed params must stay the same before the gates are asked about them, in milliseconds. */
const restTime = 300;

/** The action whose note stands by a button: its own, or else its last press, unless that changed nothing. */
function notedAction({ action, earlier }: Entry): GatedAction | undefined {
  const state = earlier?.state;
  const matters = !!state && (isFinal(state) || state.cause === 'done' || !!state.attempt);
  return action?.state ? action : matters ? earlier : undefined;
}

/** The model may stress a button, or play down one that is not irreversible. The dialog gives the warning. */
function lookOf({ open, style }: ActionRequest, irreversible?: boolean): string {
  const asked = typeof style === 'string' ? style.toLowerCase() : '';
  if (open || asked === 'primary') return 'primary';
  return asked === 'quiet' && !irreversible ? asked : '';
}

/** Draws a row of actions as the gates allow, with what became of each. One with `open` params submits a form. */
export class LiveRow implements ReactiveController, ActionView {
  entries: Entry[] = [];
  readonly #dialog: ConfirmDialog;
  readonly #redraw = (): void => this.host.requestUpdate();
  #slowTimer: ReturnType<typeof setTimeout> | undefined;
  #restTimer: ReturnType<typeof setTimeout> | undefined;
  #confirming: GatedAction | undefined;
  #client: ActionClient | undefined;

  constructor(private readonly host: BlockElement) {
    for (const styles of [buttonLooks, liveStyles, noteStyles]) addStyles(host, styles);
    this.#dialog = new ConfirmDialog(host);
    host.addController(this);
    host.requestUpdate();
  }

  hostDisconnected(): void {
    for (const { action, earlier } of this.entries) {
      action?.watchers.delete(this.#redraw);
      earlier?.watchers.delete(this.#redraw);
    }
    this.#client?.views.delete(this);
    this.#client?.onRowChange?.();
  }

  shownActions(): GatedAction[] {
    const actions = this.entries.flatMap((entry) => notedAction(entry) ?? []);
    return actions.length && enclosingSlots(this.host).some(({ hidden }) => hidden) ? [] : actions;
  }

  canPress(index: number): boolean {
    const entry = this.entries[index];
    return !!entry && (entry.local || (!!entry.action?.live && !isHeld(entry)));
  }

  async press(index: number, form?: FilledForm): Promise<void> {
    if (!this.canPress(index)) return;
    const entry = this.entries[index]!;
    const [stream, slots] = [enclosingStream(this.host), enclosingSlots(this.host)];
    // Safari does not focus a button that is clicked, and the dialog must have somewhere to return to.
    const button = this.host.renderRoot.querySelectorAll<HTMLElement>('.row > .button')[index];
    button?.focus({ preventScroll: true });
    if (entry.action) await entry.action.press(this.#origin(entry, entry.action), form);
    else this.#setValues(entry.request);

    // A result may take the button away. The reader then goes on from what took its place.
    await (stream ?? this.host).updateComplete;
    // On a phone, the result may lie below the edge of a scrolling box. A reader who has moved on is left there.
    if (button?.matches(':focus'))
      this.host.renderRoot.querySelector('.notes')?.scrollIntoView({ block: 'nearest' });
    const slot = slots.find(({ isConnected }) => isConnected);
    if (!slot || button?.isConnected || document.activeElement !== document.body) return;
    slot.tabIndex = -1;
    slot.addEventListener('blur', () => slot.removeAttribute('tabindex'), { once: true });
    slot.focus({ preventScroll: true });
  }

  render(requests: readonly ActionRequest[]): unknown {
    this.#bind(requests);
    const notes = this.entries.flatMap((entry, index) => this.#renderNote(entry, index) ?? []);
    const states = this.entries.flatMap((entry) => notedAction(entry)?.state ?? []);
    const shown = notes.length && states.some(isWorthSaying);
    clearTimeout(this.#slowTimer);
    if (!states.every(isWorthSaying)) this.#slowTimer = setTimeout(this.#redraw, slowPress);
    return html`<div class="row" part="actions">
        ${this.entries.map((entry, index) => this.#renderAction(entry, index))}
        <div class=${shown ? 'notes' : 'visually-hidden'} part="status" role="status">${notes}</div>
      </div>
      ${this.#dialog.render()}`;
  }

  /** A `set` changes only the answer's own state and fields. */
  #setValues({ params }: ActionRequest): void {
    const declarations = this.host.environment.actionHost?.answer.live?.declarations;
    const values = Object.fromEntries(
      Object.entries(Object(params)).filter(([name]) => declarations?.isInput(name)),
    );
    this.host.dispatchEvent(new GenuiEvent<ChangeDetail>('genui-change', { values }));
  }

  #bind(requests: readonly ActionRequest[]): void {
    const { status, isConnected } = this.host;
    this.hostDisconnected();
    const client = (this.#client = clientFor(this.host));
    const before = this.entries;
    this.entries = requests.map((request) => entryFor(request, this.host, client));
    if (status.live) this.#followInput(before);
    if (isConnected) client.views.add(this);
    for (const entry of isConnected ? this.entries : []) {
      for (const action of [entry.action, entry.earlier]) {
        action?.watchers.add(this.#redraw);
        if (!this.#restTimer) action?.check(this.#origin(entry, action));
      }
    }
    if (this.#dialog.open && !this.#shows(this.#confirming)) this.#dialog.close(false);
  }

  /**
   * Computed params change with every move of a slider. The gates are asked once it rests, and until then a button
   * stays as it was. A press passes them all in any case.
   */
  #followInput(before: Entry[]): void {
    this.entries.forEach(({ request, action }, index) => {
      const { request: last, action: lastAction } = before[index] ?? {};
      if (!action || !lastAction || action === lastAction || request.type !== last!.type) return;
      if (lastAction.verdict?.status === 'allowed') action.verdict ??= lastAction.verdict;
      clearTimeout(this.#restTimer);
      this.#restTimer = setTimeout(() => {
        this.#restTimer = undefined;
        this.#redraw();
      }, restTime);
    });
  }

  #shows(action: GatedAction | undefined): boolean {
    return this.entries.some((entry) => entry.action === action);
  }

  #origin({ request, button }: Entry, action: GatedAction): Origin {
    const { host } = this;
    const { id, path, component } = host.status;
    // The block may be replaced before the result comes, and its answer should hear of it all the same.
    const stream = enclosingStream(host);
    const client = this.#client!;
    return {
      label: withoutMarks(host, labelOf(request)),
      component,
      blockId: id,
      confirm: async (question) => {
        if (this.#dialog.open || !this.#shows(action)) return false;
        this.#confirming = action;
        return this.#dialog.ask(question);
      },
      announce: (change) => {
        // A late result of an older press does not take the button back.
        const isLatest =
          change.state === 'pending' || (change.state === 'done' && !client.lastPress(button!));
        if (button && isLatest) client.setLastPress(button, action);
        const event = new GenuiEvent<ActionDetail>('genui-action', { ...change, id, path });
        (host.isConnected ? host : (stream ?? host)).dispatchEvent(event);
      },
    };
  }

  #renderAction(entry: Entry, index: number): unknown {
    const { request, action, local } = entry;
    // A label that is computed would name values that were not sent.
    const label =
      (isHeld(entry) && action!.state?.pressed?.label) || inline(this.host, labelOf(request), false);
    const link = request.url && linkAttributes(this.host, `${request.url}`);
    if (link) {
      const { href, target = nothing, rel } = link;
      return html`<a
        class="button link ${lookOf(request)}"
        part="button"
        href=${href}
        target=${target}
        rel=${rel}
        ><span>${label}</span></a
      >`;
    }
    const { state, verdict } = action ?? {};
    if (verdict?.status !== 'allowed' && !state && !local) {
      const settled = action ? action.verdict : !this.host.status.streaming && !entry.waiting;
      const why = settled ? this.host.say(actionStrings.actionInert) : undefined;
      return html`<span class="button ${request.url ? 'link' : ''}" part="inert" title=${why ?? nothing}
        >${label}${why ? html`<span class="visually-hidden"> ${why}</span>` : nothing}</span
      >`;
    }
    const working = (action?.busy && !this.#dialog.open) || state?.cause === 'pending';
    const irreversible = verdict?.status === 'allowed' && verdict.irreversible;
    const click = (event: MouseEvent): void => {
      // The second click of a double click would run a quick, repeatable action again.
      if (event.detail > 1 && !local) event.preventDefault();
      else if (!request.open) void this.press(index);
    };
    // It is never `disabled`, which would drop the focus.
    return html`<button
      class="button ${lookOf(request, irreversible)} ${working ? 'working' : ''}"
      part="button ${state ? statusOf[state.cause] : ''} ${irreversible ? 'irreversible' : ''}"
      type=${request.open ? 'submit' : 'button'}
      title=${irreversible ? this.host.say(actionStrings.actionIrreversible) : nothing}
      aria-disabled=${!this.canPress(index)}
      @click=${click}
    >
      <span>${label}</span>
    </button>`;
  }

  #renderNote(entry: Entry, index: number): unknown {
    const { host, entries } = this;
    const { request, earlier } = entry;
    const action = notedAction(entry);
    const state = action?.state;
    if (!state || entries.findIndex((other) => notedAction(other) === action) < index) return undefined;
    // What a repeatable button did speaks for itself, as when it opens a panel.
    if (state.cause === 'done' && state.repeatable && !state.message && !request.open) return undefined;
    const isEarlier = action === earlier;
    const name = isEarlier ? state.pressed!.label : withoutMarks(host, labelOf(request));
    const isDone = statusOf[state.cause] === 'done';
    return renderNote(host, state, {
      label:
        entries.length > 1 ? html`<bdi class=${isDone ? 'visually-hidden' : ''}>${name}:</bdi>` : nothing,
      // A form that is held shows the values of its fields itself.
      sent: isEarlier ? sentText(host, state, isHeld(entry) ? request.open : []) : undefined,
      button: this.#renderNoteButton(entry, index, state),
      unseen: !isWorthSaying(state),
      isForm: !!request.open,
    });
  }

  #renderNoteButton(entry: Entry, index: number, state: ActionState): unknown {
    const button = (part: string, phrase: Phrase, click: () => unknown): unknown =>
      html`<button class="retry" part=${part} type="button" @click=${click}>
        ${this.host.say(phrase)}
      </button>`;
    if (isHeld(entry) && isFinal(state))
      return button('again', actionStrings.actionAgain, () => this.#release(entry));
    const canRetry =
      state.cause !== 'done' && !entry.request.open && !!entry.action?.state && this.canPress(index);
    return canRetry ? button('retry', actionStrings.actionRetry, () => this.press(index)) : nothing;
  }

  /** Opens a sent form for the params that it has now. The receipt of the earlier press moves under the answer. */
  #release({ button }: Entry): void {
    this.#client!.setLastPress(button!, undefined);
    this.host.renderRoot.querySelector<HTMLElement>('.row > .button')?.focus({ preventScroll: true });
    this.#redraw();
  }
}
