import { GenuiActionBar } from './action-bar/action-bar.js';
import { GenuiCardList } from './card-list/card-list.js';
import { GenuiCard } from './card/card.js';
import { GenuiChart } from './chart/chart.js';
import { register } from './core/register.js';
import { GenuiEmail } from './email/email.js';
import { GenuiForm } from './form/form.js';
import { GenuiHorizontalScrollArea } from './horizontal-scroll-area/horizontal-scroll-area.js';
import { GenuiKeyValueList } from './key-value-list/key-value-list.js';
import { GenuiProductCard } from './product-card/product-card.js';
import { GenuiSlot } from './slot/slot.js';
import { GenuiStats } from './stats/stats.js';
import { GenuiStream } from './stream/stream.js';
import { GenuiTable } from './table/table.js';
import { GenuiTabs } from './tabs/tabs.js';
import { GenuiText } from './text/text.js';
import { GenuiTimeline } from './timeline/timeline.js';
import { GenuiTodoList } from './todo-list/todo-list.js';

// Outer elements first: an element asks those around it for its environment as it upgrades.
register(
  GenuiSlot,
  GenuiStream,
  GenuiText,
  GenuiCard,
  GenuiTable,
  GenuiKeyValueList,
  GenuiProductCard,
  GenuiEmail,
  GenuiCardList,
  GenuiHorizontalScrollArea,
  GenuiChart,
  GenuiTodoList,
  GenuiTimeline,
  GenuiStats,
  GenuiTabs,
  GenuiForm,
  GenuiActionBar,
);
