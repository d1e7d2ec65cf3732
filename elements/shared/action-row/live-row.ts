import { html, nothing, type ReactiveController } from 'lit';
import type { ActionRequest } from '../../../src/actions/client.js';
import type { FilledForm } from '../../../src/actions/form-message.js';
import type { GatedAction, Origin } from '../../../src/actions/gated-action.js';
import { statusOf, type ActionState } from '../../../src/actions/state.js';
import type { BlockElement } from '../../base/block-element.js';
import { ancestry } from '../../base/composed-tree.js';
import { GenuiEvent } from '../../base/events.js';
import { linkAttributes } from '../../markdown/addresses.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { actionStrings, causeString } from './action-row.strings.js';
import { buttonLooks } from './button.styles.js';
import { clientFor } from './client-for.js';
import { ConfirmDialog } from './confirm-dialog.js';
import type { ActionDetail } from './event.js';
import { liveStyles } from './live.styles.js';
import { labelOf } from './row.js';

interface Entry {
  request: ActionRequest;
  /** Absent for a link, and while the block is unfinished or damaged. */
  action: GatedAction | undefined;
}

/** A press that takes longer than this, in milliseconds, says that it is still working. */
const slowPress = 3000;
/** How long computed params must stay the same before the gates are asked about them, in milliseconds. */
const restTime = 300;

const isSlow = (state: ActionState | undefined): boolean =>
  state?.cause === 'pending' && Date.now() - (state.attempt?.at ?? 0) >= slowPress;

const hasNote = (state: ActionState | undefined): boolean =>
  !!state && (state.cause !== 'pending' || isSlow(state));

/** The model may stress a button or play it down, but cannot make an irreversible one look harmless. */
function lookOf({ open, style }: ActionRequest, irreversible?: boolean): string {
  const asked = typeof style === 'string' ? style.toLowerCase() : '';
  if (irreversible) return open || asked === 'primary' ? 'primary irreversible' : 'irreversible';
  return open ? 'primary' : /^(primary|quiet)$/.test(asked) ? asked : '';
}

/** Draws a row of actions as the gates allow, with what became of each. One with `open` params submits a form. */
export class LiveRow implements ReactiveController {
  entries: Entry[] = [];
  readonly #dialog: ConfirmDialog;
  readonly #redraw = (): void => this.host.requestUpdate();
  #slowTimer: ReturnType<typeof setTimeout> | undefined;
  #restTimer: ReturnType<typeof setTimeout> | undefined;
  #confirming: GatedAction | undefined;

  constructor(private readonly host: BlockElement) {
    (host.renderRoot as ShadowRoot).adoptedStyleSheets.push(buttonLooks.styleSheet!, liveStyles.styleSheet!);
    this.#dialog = new ConfirmDialog(host);
    host.addController(this);
    host.requestUpdate();
  }

  hostDisconnected(): void {
    for (const { action } of this.entries) action?.watchers.delete(this.#redraw);
  }

  async press(index: number, form?: FilledForm): Promise<void> {
    const entry = this.entries[index];
    if (!entry?.action?.live) return;
    const slots = [...ancestry(this.host)].filter(({ localName }) => localName === 'genui-slot');
    // Safari does not focus a button that is clicked, and the dialog must have somewhere to return to.
    const button = this.host.renderRoot.querySelectorAll<HTMLElement>('.row > .button')[index];
    button?.focus({ preventScroll: true });
    await entry.action.press(this.#origin(entry), form);

    // A result may take the button away. The reader then goes on from what took its place.
    await (slots[0]?.closest('genui-stream') ?? this.host).updateComplete;
    // On a phone, the result may lie below the edge of a scrolling box. A reader who has moved on is left there.
    if (button?.matches(':focus'))
      this.host.renderRoot.querySelector('.notes')?.scrollIntoView({ block: 'nearest' });
    const slot = slots.find(({ isConnected }) => isConnected) as HTMLElement | undefined;
    if (!slot || button?.isConnected || document.activeElement !== document.body) return;
    slot.tabIndex = -1;
    slot.addEventListener('blur', () => slot.removeAttribute('tabindex'), { once: true });
    slot.focus({ preventScroll: true });
  }

  render(requests: readonly ActionRequest[]): unknown {
    this.#bind(requests);
    const notes = this.entries.flatMap((entry, index) => this.#renderNote(entry, index) ?? []);
    const states = this.entries.map(({ action }) => action?.state);
    const shown = notes.length && states.some(hasNote);
    clearTimeout(this.#slowTimer);
    if (states.some((state) => state && !hasNote(state)))
      this.#slowTimer = setTimeout(this.#redraw, slowPress);
    return html`<div class="row" part="actions">
        ${this.entries.map((entry, index) => this.#renderAction(entry, index))}
        <div class=${shown ? 'notes' : 'visually-hidden'} part="status" role="status">${notes}</div>
      </div>
      ${this.#dialog.render()}`;
  }

  #bind(requests: readonly ActionRequest[]): void {
    const { status, isConnected } = this.host;
    const client = clientFor(this.host);
    this.hostDisconnected();
    const before = this.entries;
    this.entries = requests.map((request) => ({
      request,
      action: status.intact && !request.url ? client.action(request, status.id ?? status.path) : undefined,
    }));
    if (status.live) this.#followInput(before);
    for (const entry of isConnected ? this.entries : []) {
      entry.action?.watchers.add(this.#redraw);
      if (!this.#restTimer) entry.action?.check(this.#origin(entry));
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

  #origin({ request, action }: Entry): Origin {
    const { host } = this;
    const { id, path, component } = host.status;
    // The block may be replaced before the result comes, and its answer should hear of it all the same.
    const stream = [...ancestry(host)].find(({ localName }) => localName === 'genui-stream');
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
        const event = new GenuiEvent<ActionDetail>('genui-action', { ...change, id, path });
        (host.isConnected ? host : (stream ?? host)).dispatchEvent(event);
      },
    };
  }

  #renderAction({ request, action }: Entry, index: number): unknown {
    const label = inline(this.host, labelOf(request), false);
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
    if (verdict?.status !== 'allowed' && !state) {
      const settled = action ? action.verdict : !this.host.status.streaming;
      const why = settled ? this.host.say(actionStrings.actionInert) : undefined;
      return html`<span class="button ${request.url ? 'link' : ''}" part="inert" title=${why ?? nothing}
        >${label}${why ? html`<span class="visually-hidden"> ${why}</span>` : nothing}</span
      >`;
    }
    const working = (action!.busy && !this.#dialog.open) || state?.cause === 'pending';
    const irreversible = verdict?.status === 'allowed' && verdict.irreversible;
    const click = (event: MouseEvent): void => {
      // The second click of a double click would run a quick, repeatable action again.
      if (event.detail > 1) event.preventDefault();
      else if (!request.open) void this.press(index);
    };
    // It is never `disabled`, which would drop the focus.
    return html`<button
      class="button ${lookOf(request, irreversible)} ${working ? 'working' : ''}"
      part="button ${state ? statusOf[state.cause] : ''}"
      type=${request.open ? 'submit' : 'button'}
      title=${irreversible ? this.host.say(actionStrings.actionIrreversible) : nothing}
      aria-disabled=${!action!.live}
      @click=${click}
    >
      <span>${label}</span>
    </button>`;
  }

  #renderNote({ request, action }: Entry, index: number): unknown {
    const { host, entries } = this;
    const state = action?.state;
    if (!state || entries.findIndex((entry) => entry.action === action) < index) return undefined;
    const { cause, message, repeatable, fields } = state;
    // What a repeatable button did speaks for itself, as when it opens a panel.
    if (cause === 'done' && repeatable && !message && !request.open) return undefined;
    const status = statusOf[cause];
    const phrase = isSlow(state)
      ? actionStrings.actionSlow
      : causeString(fields && request.open && cause === 'failed' ? 'invalid' : cause);
    const text = message ?? host.say(phrase);
    const retry = action.live && status !== 'done' && !request.open;
    return html`<p
      class=${hasNote(state) ? `note ${cause === 'lost' ? 'pending' : status}` : 'visually-hidden'}
    >
      <span class="mark"></span>
      <span>
        ${entries.length > 1 ? html`<bdi class=${status === 'done' ? 'visually-hidden' : ''}>${withoutMarks(host, labelOf(request))}:</bdi>` : nothing}
        <bdi>${text}</bdi>
        ${
          retry
            ? html`<button class="retry" part="retry" type="button" @click=${() => this.press(index)}>
                ${host.say(actionStrings.actionRetry)}
              </button>`
            : nothing
        }
      </span>
    </p>`;
  }
}
