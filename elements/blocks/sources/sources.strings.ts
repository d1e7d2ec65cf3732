import { phrases } from '../../base/phrase.js';

export const sourcesStrings = /* @__PURE__ */ phrases({ sourcesTitle: ['Sources', '来源'] });
