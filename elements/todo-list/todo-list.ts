import { html } from 'lit';
import { todoList } from '../../registry/blocks/todo-list.js';
import { blockElement } from '../core/block-element.js';

export class GenuiTodoList extends blockElement(todoList) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-todo-list': GenuiTodoList;
  }
}
