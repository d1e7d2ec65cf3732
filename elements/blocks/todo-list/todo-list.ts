import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { todoList } from '../../../registry/blocks/todo-list.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { eachItem, listPanel, listStyles } from '../../shared/list.js';
import { todoListStrings } from './todo-list.strings.js';
import { todoListStyles } from './todo-list.styles.js';

type Item = NonNullable<GenuiTodoList['items']>[number];

/** Names each task by its text, so that a tick follows it when the list is replaced. Twins are numbered. */
function keysOf(items: readonly Item[]): string[] {
  const seen = new Map<string, number>();
  return items.map(({ text }) => `${seen.set(text, (seen.get(text) ?? 0) + 1).get(text)}:${text}`);
}

/**
 * Tasks that the reader can tick. The ticks are kept in `viewState`.
 *
 * @csspart base
 * @csspart title
 * @csspart progress - How many are done.
 * @csspart item
 * @csspart checkbox
 */
export class GenuiTodoList extends blockElement(todoList) {
  static override styles = [baseStyles, listStyles, todoListStyles];

  #keys: string[] = [];
  #focused: string | undefined;

  /** Only what the reader changed, so that the model can still tick the rest. */
  get #ticks(): Record<string, unknown> {
    return Object(Object(this.viewState).ticks);
  }

  /** Focus follows its task to where the new list has it. */
  protected override updated(): void {
    if (this.#focused === undefined) return;
    const boxes = this.renderRoot.querySelectorAll('input');
    boxes[this.#keys.indexOf(this.#focused)]?.focus({ preventScroll: true });
  }

  protected override render(): unknown {
    const items = this.items ?? [];
    const focused = this.shadowRoot!.activeElement as HTMLInputElement | null;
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
      this.viewState,
    );
    const counts = { done: items.filter(isDone).length, count: items.length };
    return listPanel(
      this.title,
      tasks,
      this.status.streaming
        ? nothing
        : html`<span class="muted" part="progress">${this.say(todoListStrings.todoProgress, counts)}</span>`,
    );
  }

  readonly #tick = ({ target }: Event): void => {
    const { value, checked } = target as HTMLInputElement;
    this.viewState = { ticks: { ...this.#ticks, [this.#keys[Number(value)]!]: checked } };
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-todo-list': GenuiTodoList;
  }
}
