import { phrases } from '../core/phrase.js';

export const blockStrings = /* @__PURE__ */ phrases({
  todoProgress: ['{done} of {count} done', '已完成 {done}/{count}'],
  statusDone: ['Done', '已完成'],
  statusCurrent: ['In progress', '进行中'],
  statusUpcoming: ['Upcoming', '未开始'],
  statusFailed: ['Failed', '失败'],
  scrollArea: ['Items that scroll sideways', '可横向滚动的内容'],
  emailFrom: ['From', '发件人'],
  emailTo: ['To', '收件人'],
});
