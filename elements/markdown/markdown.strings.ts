import { phrases } from '../base/phrase.js';

export const markdownStrings = /* @__PURE__ */ phrases({
  textMore: ['Show more', '显示更多'],
  codeCopy: ['Copy code', '复制代码'],
  codeCopied: ['Copied', '已复制'],
  codeCopyFailed: ['Could not copy', '无法复制'],
  alertNote: ['Note', '说明'],
  alertTip: ['Tip', '提示'],
  alertImportant: ['Important', '重要'],
  alertWarning: ['Warning', '警告'],
  alertCaution: ['Caution', '小心'],
});
