import { block } from '../definition.js';
import { children } from '../fields.js';

export const horizontalScrollArea = block({
  kind: 'horizontal_scroll_area',
  tag: 'genui-horizontal-scroll-area',
  description: 'A row of cards that scrolls sideways.',
  height: 200,
  schema: { type: 'object', properties: { children }, required: ['children'] },
});
