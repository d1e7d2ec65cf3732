import { todoList } from '../../registry/blocks/todo-list.js';
import { blockElement } from '../core/block-element.js';
import { smallView } from '../small-views/load.js';

const view = /* @__PURE__ */ smallView((views) => views.TodoListView);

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
  protected override render(): unknown {
    return view(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-todo-list': GenuiTodoList;
  }
}
