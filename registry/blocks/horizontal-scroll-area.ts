import { block } from '../definition.js';
import { children } from '../fields.js';
import { withChildren } from '../reshape.js';

export const horizontalScrollArea = block({
  kind: 'horizontal_scroll_area',
  aliases: ['carousel'],
  tag: 'genui-horizontal-scroll-area',
  description: 'A row of cards that scrolls sideways.',
  height: 200,
  schema: { type: 'object', properties: { children }, required: ['children'] },
  reshape: withChildren,
});
