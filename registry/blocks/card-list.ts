import { block } from '../definition.js';
import { children, setting } from '../fields.js';

export const cardList = block({
  kind: 'card_list',
  tag: 'genui-card-list',
  description: 'A group of blocks; grid sets them side by side.',
  height: 160,
  schema: {
    type: 'object',
    properties: { layout: { ...setting, type: 'string', enum: ['vertical', 'grid'] }, children },
    required: ['children'],
  },
});
