import { phrases } from '../../base/phrase.js';

export const markdownStrings = /* @__PURE__ */ phrases({
  textMore: ['Show more', '显示更多'],
});
