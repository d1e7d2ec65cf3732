import type { BlockDefinition } from '../definition.js';
import { registryOf, type Registry, type RegistryOptions } from '../registry.js';
import { actionBar } from './action-bar.js';
import { cardList } from './card-list.js';
import { card } from './card.js';
import { chart } from './chart.js';
import { columns } from './columns.js';
import { controls } from './controls.js';
import { details } from './details.js';
import { email } from './email.js';
import { form } from './form.js';
import { horizontalScrollArea } from './horizontal-scroll-area.js';
import { imageBlock } from './image.js';
import { keyValueList } from './key-value-list.js';
import { letBlock } from './let.js';
import { list } from './list.js';
import { media } from './media.js';
import { productCard } from './product-card.js';
import { progress } from './progress.js';
import { sources } from './sources.js';
import { stats } from './stats.js';
import { table } from './table.js';
import { tabs } from './tabs.js';
import { textBlock } from './text-block.js';
import { timeline } from './timeline.js';
import { todoList } from './todo-list.js';

/** The one list of blocks. Elements, typings and the catalog page derive from it. */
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
  list,
  columns,
  details,
  imageBlock,
  media,
  progress,
  sources,
  form,
  actionBar,
  controls,
  letBlock,
];

export const createRegistry = (options?: RegistryOptions): Registry => registryOf(builtInBlocks, options);

export const defaultRegistry: Registry = /* @__PURE__ */ createRegistry();
