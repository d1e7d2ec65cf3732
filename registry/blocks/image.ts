import { block } from '../definition.js';
import { image, text } from '../fields.js';
import { markdownLink } from '../markdown.js';
import { asOnlyItem } from '../reshape.js';
import type { ValueOf } from '../schema/props.js';

const picture = {
  type: 'object',
  shorthand: 'url',
  properties: {
    url: { ...image, aliases: ['src', 'image', 'image_url'] },
    alt: { ...text, asText: 'bare' },
    caption: { ...text, asText: 'bare', aliases: ['title'] },
  },
} as const;

export type Picture = ValueOf<typeof picture>;

export const imageBlock = block({
  kind: 'image',
  aliases: ['gallery'],
  tag: 'genui-image',
  description: 'One picture or a gallery.',
  height: 240,
  schema: {
    type: 'object',
    properties: { items: { type: 'array', aliases: ['images'], items: picture } },
    required: ['items'],
  },
  reshape: (raw) => asOnlyItem(raw, 'items', ['url', 'src', 'image_url']),
  // The size of each picture depends on how many there are.
  refine: (props: { items: Picture[] }, { whole }) => (whole ? props : undefined),
  // As links: an image would load wherever the text is pasted.
  toMarkdown: ({ items }: { items: Picture[] }, { list }) =>
    list(items.map(({ url, alt, caption }) => markdownLink(caption ?? alt ?? '', url))),
});
