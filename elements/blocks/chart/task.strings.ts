import { phrases } from '../../base/phrase.js';

export const taskStrings = /* @__PURE__ */ phrases({
  chartTask: ['Task', '任务'],
  chartStart: ['Start', '开始'],
  chartEnd: ['End', '结束'],
  chartGroup: ['Group', '分组'],
});
