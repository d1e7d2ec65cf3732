import { block } from '../definition.js';
import { text, title } from '../fields.js';

export interface Task {
  text: string;
  done: boolean;
}

/** Names each task by its text, so that a tick follows it when the list is replaced. Twins are numbered. */
export function keysOf(items: readonly Pick<Task, 'text'>[]): string[] {
  const seen = new Map<string, number>();
  return items.map(({ text }) => `${seen.set(text, (seen.get(text) ?? 0) + 1).get(text)}:${text}`);
}

/** Only what the reader changed, by key, so that the model can still tick the rest. */
export const ticksOf = (viewState: unknown): Record<string, unknown> => Object(Object(viewState).ticks);

export const isDone = ({ done }: Task, key: string, viewState: unknown): boolean =>
  (ticksOf(viewState)[key] ?? done) === true;

export const todoList = block({
  kind: 'todo_list',
  aliases: ['checklist'],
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
          shorthand: 'text',
          properties: {
            text: { ...text, aliases: ['label', 'title'] },
            done: { type: 'boolean', aliases: ['checked'], default: false },
          },
          required: ['text', 'done'],
        },
      },
    },
    required: ['items'],
  },
  toMarkdown({ items }: { items: Task[] }, { fields, viewState }) {
    const keys = keysOf(items);
    const lines = items.map(
      (task, at) => `- [${isDone(task, keys[at]!, viewState) ? 'x' : ' '}] ${task.text}`,
    );
    return `${fields('items')}\n\n${lines.join('\n')}`;
  },
});
