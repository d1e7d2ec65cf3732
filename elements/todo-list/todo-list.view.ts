import { css, html, nothing, type ReactiveController } from 'lit';
import { live } from 'lit/directives/live.js';
import { token } from '../core/tokens.js';
import { eachItem, listPanel, listStyles } from '../small-views/list.js';
import { blockStrings } from '../strings/blocks.js';
import type { GenuiTodoList } from './todo-list.js';

type Item = NonNullable<GenuiTodoList['items']>[number];

/** Names each task by its text, so that a tick follows it when the list is replaced. Twins are numbered. */
function keysOf(items: readonly Item[]): string[] {
  const seen = new Map<string, number>();
  return items.map(({ text }) => `${seen.set(text, (seen.get(text) ?? 0) + 1).get(text)}:${text}`);
}

export class TodoListView implements ReactiveController {
  static readonly styles = [
    listStyles,
    css`
      ul:first-of-type {
        margin-top: -0.375em;
      }
      ul:last-of-type {
        margin-bottom: -0.375em;
      }
      label {
        display: flex;
        gap: 0.75em;
        padding: 0.375em 0;
        cursor: pointer;
      }
      input {
        flex: none;
        width: 1.15em;
        height: 1.15em;
        margin: 0.175em 0 0;
        accent-color: ${token('accent')};
        font: inherit;
        cursor: inherit;
      }
      input:focus-visible {
        outline-offset: 2px;
      }
      :checked + bdi {
        color: ${token('text-muted')};
        text-decoration: line-through;
      }
      .muted {
        flex: none;
        font-size: 0.8125em;
        font-variant-numeric: tabular-nums;
      }
    `,
  ];

  #keys: string[] = [];
  #focused: string | undefined;

  constructor(private readonly host: GenuiTodoList) {
    host.addController(this);
  }

  /** Only what the reader changed, so that the model can still tick the rest. */
  get #ticks(): Record<string, unknown> {
    return Object(Object(this.host.viewState).ticks);
  }

  /** Focus follows its task to where the new list has it. */
  hostUpdated(): void {
    if (this.#focused === undefined) return;
    const boxes = this.host.renderRoot.querySelectorAll('input');
    boxes[this.#keys.indexOf(this.#focused)]?.focus({ preventScroll: true });
  }

  render(): unknown {
    const { host } = this;
    const items = host.items ?? [];
    const focused = host.shadowRoot!.activeElement as HTMLInputElement | null;
    this.#focused = focused ? this.#keys[Number(focused.value)] : undefined;
    const keys = (this.#keys = keysOf(items));
    const ticks = this.#ticks;
    const isDone = ({ done }: Item, index: number): boolean => (ticks[keys[index]!] ?? done) === true;

    const tasks = eachItem(
      items,
      (batch) =>
        html`<ul class="list" role="list" @change=${this.#tick}>
          ${batch}
        </ul>`,
      (item, index) =>
        html`<li part="item">
          <label>
            <input
              type="checkbox"
              part="checkbox"
              .value=${`${index}`}
              .checked=${live(isDone(item, index))}
            />
            <bdi>${item.text}</bdi>
          </label>
        </li>`,
      host.viewState,
    );
    const counts = { done: items.filter(isDone).length, count: items.length };
    return listPanel(
      host.title,
      tasks,
      host.status.streaming
        ? nothing
        : html`<span class="muted" part="progress">${host.say(blockStrings.todoProgress, counts)}</span>`,
    );
  }

  readonly #tick = ({ target }: Event): void => {
    const { value, checked } = target as HTMLInputElement;
    this.host.viewState = { ticks: { ...this.#ticks, [this.#keys[Number(value)]!]: checked } };
  };
}
