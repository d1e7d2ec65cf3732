import { block, type Props } from '../definition.js';
import { actions, image, markdown, text, title } from '../fields.js';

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
      price: { ...text, description: 'With its currency' },
      description: markdown,
      actions,
    },
    required: ['title', 'price'],
  },
  // Most have a picture, which belongs above the rest.
  refine: (props: Props, { whole }) => (whole || props.image ? props : undefined),
});
