import { block } from '../definition.js';
import { actions, badge, icon, image, link, selection, text, title } from '../fields.js';
import { markdownLink } from '../markdown.js';
import type { ValueOf } from '../schema/props.js';

const item = {
  type: 'object',
  shorthand: 'title',
  properties: {
    icon,
    avatar: image,
    image: { ...image, aliases: ['image_url', 'thumbnail', 'logo'] },
    title: { ...text, aliases: ['label', 'name', 'text'] },
    subtitle: { ...text, aliases: ['description'] },
    rating: text,
    body: { ...text, aliases: ['content', 'comment'] },
    value: text,
    badge,
    url: link,
    actions,
  },
  required: ['title'],
} as const;

export type ListItem = ValueOf<typeof item>;

function asLine({ title, url, subtitle, rating, body, value, badge }: ListItem): string {
  const rest = [subtitle, rating, body, value, typeof badge === 'object' ? badge.text : badge];
  return [markdownLink(title, url), ...rest].filter(Boolean).join(' · ');
}

export const list = block({
  kind: 'list',
  tag: 'genui-list',
  description: 'Rows of people or things.',
  height: 160,
  schema: {
    type: 'object',
    properties: { title, select: selection, items: { type: 'array', items: item } },
    required: ['items'],
  },
  choices: ({ items }: { items: ListItem[] }) => items,
  toMarkdown: ({ items }: { items: ListItem[] }, { fields, list }) =>
    `${fields('items')}\n\n${list(items.map(asLine))}`,
});
