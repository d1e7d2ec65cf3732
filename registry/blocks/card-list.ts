import { block } from '../definition.js';
import { children, setting } from '../fields.js';
import { withChildren } from '../reshape.js';

export const cardList = block({
  kind: 'card_list',
  aliases: ['container', 'stack', 'vstack', 'column', 'group', 'section', 'box', 'grid', 'card_grid'],
  tag: 'genui-card-list',
  description: 'A group of blocks; grid sets them side by side.',
  height: 160,
  schema: {
    type: 'object',
    properties: { layout: { ...setting, type: 'string', enum: ['vertical', 'grid'] }, children },
    required: ['children'],
  },
  reshape(raw, name) {
    const block = withChildren(raw);
    return name.endsWith('grid') ? { layout: 'grid', ...(block ?? raw) } : block;
  },
});
