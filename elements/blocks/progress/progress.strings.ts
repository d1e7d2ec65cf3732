import { phrases } from '../../base/phrase.js';

export const progressStrings = /* @__PURE__ */ phrases({
  progress: ['Progress', '进度'],
  progressOf: ['{value} of {max}', '{value} / {max}'],
});
