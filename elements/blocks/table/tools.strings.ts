import { phrases } from '../../base/phrase.js';

export const tableToolStrings = /* @__PURE__ */ phrases({
  tableNoMatch: ['No rows match.', '没有匹配的行。'],
  tableCopied: ['Copied', '已复制'],
  tableCopyFailed: ['Could not copy', '无法复制'],
});
