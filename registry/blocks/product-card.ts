import { block, type Props } from '../definition.js';
import { actions, badge, image, link, markdown, text, title } from '../fields.js';
import { markdownLink } from '../markdown.js';

export const productCard = block({
  kind: 'product_card',
  tag: 'genui-product-card',
  description: 'A product or plan with a price.',
  height: 128,
  schema: {
    type: 'object',
    properties: {
      image: { ...image, aliases: ['image_url'] },
      title,
      url: link,
      badge,
      price: { ...text, description: 'With its currency' },
      previous_price: { ...text, aliases: ['old_price', 'original_price', 'list_price', 'compare_at_price'] },
      rating: { ...text, description: 'As 4.6 (120)' },
      description: markdown,
      actions,
    },
    required: ['title', 'price'],
  },
  // Most have a picture, which belongs above the rest. All that is short may come in any order before the description.
  refine: (props: Props, { whole }) => (whole || (props.image && props.description) ? props : undefined),
  toMarkdown: ({ title, url }: { title: string; url?: string }, { fields }) =>
    `### ${markdownLink(title, url)}\n\n${fields('title', 'url')}`,
});
