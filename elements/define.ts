import { register } from './core/register.js';
import * as all from './elements.js';

// Outer elements first: an element asks those around it for its environment as it upgrades.
register(
  all.GenuiChat,
  all.GenuiSlot,
  all.GenuiStream,
  all.GenuiActionBar,
  all.GenuiCardList,
  all.GenuiCard,
  all.GenuiChart,
  all.GenuiEmail,
  all.GenuiForm,
  all.GenuiHorizontalScrollArea,
  all.GenuiKeyValueList,
  all.GenuiProductCard,
  all.GenuiStats,
  all.GenuiTable,
  all.GenuiTabs,
  all.GenuiText,
  all.GenuiTimeline,
  all.GenuiTodoList,
);
