import { phrases } from '../../base/phrase.js';

export const emailStrings = /* @__PURE__ */ phrases({
  emailFrom: ['From', '发件人'],
  emailTo: ['To', '收件人'],
});
