import { phrases } from '../../base/phrase.js';

export const statsStrings = /* @__PURE__ */ phrases({
  statsBetter: ['Better', '好转'],
  statsWorse: ['Worse', '变差'],
});
