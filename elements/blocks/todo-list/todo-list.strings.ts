import { phrases } from '../../base/phrase.js';

export const todoListStrings = /* @__PURE__ */ phrases({
  todoProgress: ['{done} of {count} done', '已完成 {done}/{count}'],
});
