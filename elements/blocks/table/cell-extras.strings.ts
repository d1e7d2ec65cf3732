import { phrases } from '../../base/phrase.js';

export const cellStrings = /* @__PURE__ */ phrases({ tableActions: ['Actions', '操作'] });
