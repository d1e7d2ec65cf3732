import { phrases } from '../../base/phrase.js';

export const productStrings = /* @__PURE__ */ phrases({
  productWas: ['Was', '原价'],
});
