import { block, type Props } from '../definition.js';
import { actions, badge, children, icon, image, markdown, text, title } from '../fields.js';

export const card = block({
  kind: 'card',
  tag: 'genui-card',
  description: 'One titled subject.',
  height: 96,
  schema: {
    type: 'object',
    properties: {
      image_url: { ...image, aliases: ['image'] },
      logo: { ...image, aliases: ['avatar'] },
      icon,
      title,
      subtitle: text,
      badge,
      body: { ...markdown, aliases: ['description'] },
      children,
      actions,
    },
    required: ['title'],
  },
  // Its heading waits for its content, so that the fields of the heading may come in any order.
  refine: (props: Props, { whole, raw }) =>
    whole || props.body || raw.children || raw.blocks ? props : undefined,
});
