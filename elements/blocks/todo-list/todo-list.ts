import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { isDone, keysOf, ticksOf, todoList } from '../../../registry/blocks/todo-list.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { inline } from '../../markdown/inline.js';
import { eachItem, inFrame, listSection, listStyles } from '../../shared/list.js';
import { todoListStrings } from './todo-list.strings.js';
import { todoListStyles } from './todo-list.styles.js';

/**
 * Tasks that the reader can tick. The ticks are kept in `viewState`.
 *
 * @csspart base
 * @csspart title
 * @csspart frame - The outline around the rows.
 * @csspart progress - How many are done.
 * @csspart item
 * @csspart checkbox
 */
export class GenuiTodoList extends blockElement(todoList) {
  static override styles = [baseStyles, listStyles, todoListStyles];

  #keys: string[] = [];
  #focused: string | undefined;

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
    const done = items.map((item, index) => isDone(item, keys[index]!, this.viewState));

    const tasks = eachItem(
      this,
      items,
      (batch) =>
        html`<ul class="list" role="list" @change=${this.#tick}>
          ${batch}
        </ul>`,
      (item, index) =>
        html`<li part="item">
          <label>
            <input type="checkbox" part="checkbox" .value=${`${index}`} .checked=${live(done[index])} />
            <bdi>${inline(this, item.text)}</bdi>
          </label>
        </li>`,
      this.viewState,
    );
    const counts = { done: done.filter(Boolean).length, count: items.length };
    return listSection(
      this,
      inFrame(tasks),
      this.status.streaming
        ? nothing
        : html`<span class="muted" part="progress">${this.say(todoListStrings.todoProgress, counts)}</span>`,
    );
  }

  readonly #tick = ({ target }: Event): void => {
    const { value, checked } = target as HTMLInputElement;
    this.viewState = { ticks: { ...ticksOf(this.viewState), [this.#keys[Number(value)]!]: checked } };
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-todo-list': GenuiTodoList;
  }
}
