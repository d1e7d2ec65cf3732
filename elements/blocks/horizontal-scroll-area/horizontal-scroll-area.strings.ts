import { phrases } from '../../base/phrase.js';

export const scrollAreaStrings = /* @__PURE__ */ phrases({
  scrollArea: ['Items that scroll sideways', '可横向滚动的内容'],
  scrollBack: ['Scroll back', '向前滚动'],
  scrollForward: ['Scroll forward', '向后滚动'],
});
