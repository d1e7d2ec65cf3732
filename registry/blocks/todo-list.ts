import { block } from '../definition.js';
import { text } from '../fields.js';

export const todoList = block({
  kind: 'todo_list',
  tag: 'genui-todo-list',
  description: 'Tasks that the reader can tick.',
  height: 160,
  schema: {
    type: 'object',
    properties: {
      title: text,
      items: {
        type: 'array',
        items: {
          type: 'object',
          properties: { text, done: { type: 'boolean', default: false } },
          required: ['text', 'done'],
        },
      },
    },
    required: ['items'],
  },
});
