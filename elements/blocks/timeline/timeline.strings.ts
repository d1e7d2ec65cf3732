import { phrases } from '../../base/phrase.js';

export const timelineStrings = /* @__PURE__ */ phrases({
  statusDone: ['Done', '已完成'],
  statusCurrent: ['In progress', '进行中'],
  statusUpcoming: ['Upcoming', '未开始'],
  statusFailed: ['Failed', '失败'],
});
