import { phrases } from '../base/phrase.js';

export const savedStrings = /* @__PURE__ */ phrases({
  savedMissing: ['This answer has been deleted, or is not shared.', '此回答已被删除，或未分享。'],
  savedSignedOut: ['Sign in to see this answer.', '请登录后查看此回答。'],
  savedNotLoaded: ['This answer could not be loaded.', '无法加载此回答。'],
});
