import { phrases } from '../../base/phrase.js';

export const pagerStrings = /* @__PURE__ */ phrases({
  tableRange: ['{first}–{last} of {count}', '{first}–{last}，共 {count} 行'],
  tablePrevious: ['Previous page', '上一页'],
  tableNext: ['Next page', '下一页'],
  tableMore: ['Show more', '显示更多'],
});
