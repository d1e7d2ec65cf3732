import { block } from '../definition.js';
import { text, title } from '../fields.js';

export const todoList = block({
  kind: 'todo_list',
  tag: 'genui-todo-list',
  description: 'Tasks that the reader can tick.',
  height: 160,
  schema: {
    type: 'object',
    properties: {
      title,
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
  toMarkdown: ({ items }: { items: { text: string; done: boolean }[] }, { fields }) =>
    `${fields('items')}\n\n${items.map(({ text, done }) => `- [${done ? 'x' : ' '}] ${text}`).join('\n')}`,
});
