import { block, type Props } from '../definition.js';
import { actions, badge, children, icon, image, markdown, text, title } from '../fields.js';
import { withChildren } from '../reshape.js';

export const card = block({
  kind: 'card',
  aliases: ['panel', 'tile'],
  tag: 'genui-card',
  description: 'One subject.',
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
      body: { ...markdown, aliases: ['description', 'text', 'content'] },
      children,
      actions,
    },
  },
  reshape: withChildren,
  refine(props: Props, { whole, raw, faults, flag }) {
    const hasChildren = raw.children ?? raw.blocks;
    // Its heading waits for its content, so that the fields of the heading may come in any order.
    if (!whole) return props.body || hasChildren ? props : undefined;
    if (faults.some(({ field }) => field === 'title')) return undefined;
    return hasChildren || Object.keys(props).length ? props : void flag('missing-field', 'body');
  },
});
