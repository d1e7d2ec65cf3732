import { html, nothing } from 'lit';
import type { EventOf, SourceEvent, WireEvent } from '../../../src/wire/events.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { chatStrings } from '../chat.strings.js';
import { icon } from '../icons.js';

type Step = EventOf<'activity'>;

/** The latest event of each activity, in the order in which they began. */
const stepsIn = (events: readonly WireEvent[] = []): Step[] => [
  ...new Map(
    events.flatMap((event) => (event.type === 'activity' ? [[event.id, event] as const] : [])),
  ).values(),
];

const isRunning = ({ state }: Step): boolean => state !== 'done' && state !== 'failed';

/** What the server does for one answer: a line while it runs, and afterwards a list that the reader can open. */
export class ActivityView {
  /** Nothing has been written since the last activity. */
  isWaiting = false;
  #open = false;

  constructor(private readonly host: GenuiElement) {}

  onEvent({ type }: SourceEvent): void {
    const isWaiting = type === 'activity' || (this.isWaiting && /^(links|data|heartbeat)$/.test(type));
    if (isWaiting || this.isWaiting) this.host.requestUpdate();
    this.isWaiting = isWaiting;
  }

  /** What is announced, and what is shown. Only the second has the progress, which changes often. */
  status(events: readonly WireEvent[] | undefined): [announced: string, shown: string] {
    const running = stepsIn(events).filter(isRunning);
    const join = (texts: string[]): string =>
      [...new Set(texts)].join(' · ') || this.host.say(chatStrings.answering);
    const labelOf = ({ label }: Step): string => label ?? this.host.say(chatStrings.working);
    const lineOf = (step: Step): string =>
      step.progress ? `${labelOf(step)} (${step.progress})` : labelOf(step);
    return [join(running.map(labelOf)), join(running.map(lineOf))];
  }

  renderButton(events: readonly WireEvent[] | undefined): unknown {
    const count = stepsIn(events).length;
    const toggle = (): void => {
      this.#open = !this.#open;
      this.host.requestUpdate();
    };
    return count
      ? html`<button class="quiet" type="button" aria-expanded=${this.#open} @click=${toggle}>
          ${this.host.say(chatStrings.stepCount, { count })}${icon('next')}
        </button>`
      : nothing;
  }

  renderList(events: readonly WireEvent[] | undefined): unknown {
    const { host } = this;
    const items = (this.#open ? stepsIn(events) : []).map(
      ({ label, state }) =>
        html`<li class="muted">
          ${icon(state === 'done' ? 'done' : 'warning')}
          <span
            ><bdi>${label ?? host.say(chatStrings.unnamedStep)}</bdi
            >${state === 'done' ? '' : ` · ${host.say(chatStrings.stepFailed)}`}</span
          >
        </li>`,
    );
    return items.length
      ? html`<ul part="steps" role="list">
          ${items}
        </ul>`
      : nothing;
  }
}
