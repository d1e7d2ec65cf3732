import { phrases } from '../../base/phrase.js';

export const ratingStrings = /* @__PURE__ */ phrases({ productRated: ['Rated', '评分'] });
