import { block } from '../definition.js';
import { icon, text, title } from '../fields.js';

export interface Step {
  icon?: string;
  title: string;
  time?: string;
  description?: string;
  status?: string;
}

/** The first item decides, as the others are not known when it is drawn. */
export const isNumbered = ([first]: readonly Step[]): boolean =>
  !first?.time && !first?.status && !first?.icon;

export const timeline = block({
  kind: 'timeline',
  tag: 'genui-timeline',
  description: 'Events in order, or numbered steps if no time or status.',
  height: 200,
  schema: {
    type: 'object',
    properties: {
      title,
      items: {
        type: 'array',
        items: {
          type: 'object',
          shorthand: 'title',
          properties: {
            icon,
            title: text,
            time: { ...text, aliases: ['date'] },
            description: text,
            status: { ...text, description: 'done, current, upcoming or failed' },
          },
          required: ['title'],
        },
      },
    },
    required: ['items'],
  },
  toMarkdown({ items }: { items: Step[] }, { fields, list }) {
    const lines = items.map(({ time, title, status, description }) =>
      [time, title, status, description].filter(Boolean).join(' · '),
    );
    const steps = isNumbered(items)
      ? lines.map((line, at) => list([line]).replace('-', `${at + 1}.`)).join('\n')
      : list(lines);
    return `${fields('items')}\n\n${steps}`;
  },
});
