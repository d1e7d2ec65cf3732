import { phrases } from '../../base/phrase.js';

export const listStrings = /* @__PURE__ */ phrases({ listMore: ['Show more', '显示更多'] });
