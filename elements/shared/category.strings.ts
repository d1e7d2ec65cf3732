import { phrases } from '../base/phrase.js';

export const categoryStrings = /* @__PURE__ */ phrases({
  blank: ['(blank)', '(空白)'],
});
