import { phrases } from '../../base/phrase.js';

export const scrollAreaStrings = /* @__PURE__ */ phrases({
  scrollArea: ['Items that scroll sideways', '可横向滚动的内容'],
  scrollLeft: ['Scroll left', '向左滚动'],
  scrollRight: ['Scroll right', '向右滚动'],
});
