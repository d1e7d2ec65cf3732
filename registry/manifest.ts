import { actionBar } from './blocks/action-bar.js';
import { cardList } from './blocks/card-list.js';
import { card } from './blocks/card.js';
import { chart } from './blocks/chart.js';
import { email } from './blocks/email.js';
import { form } from './blocks/form.js';
import { horizontalScrollArea } from './blocks/horizontal-scroll-area.js';
import { keyValueList } from './blocks/key-value-list.js';
import { productCard } from './blocks/product-card.js';
import { stats } from './blocks/stats.js';
import { table } from './blocks/table.js';
import { tabs } from './blocks/tabs.js';
import { textBlock } from './blocks/text-block.js';
import { timeline } from './blocks/timeline.js';
import { todoList } from './blocks/todo-list.js';
import type { BlockDefinition } from './definition.js';

/** The `render_contract_version` of the built-in catalog. */
export const contractVersion = '2027.01';

export const builtInBlocks: readonly BlockDefinition[] = [
  textBlock,
  card,
  table,
  keyValueList,
  productCard,
  email,
  cardList,
  horizontalScrollArea,
  chart,
  todoList,
  timeline,
  stats,
  tabs,
  form,
  actionBar,
];
