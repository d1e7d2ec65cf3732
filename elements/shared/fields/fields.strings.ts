import { phrases } from '../../base/phrase.js';

export const formStrings = /* @__PURE__ */ phrases({
  formSubmit: ['Submit', '提交'],
  formChoose: ['Choose…', '请选择…'],
  formCheckValue: ['Check this value.', '请检查此项。'],
  formRequired: ['This is required.', '此项为必填项。'],
  formNoPassword: ['A form in an answer cannot ask for a password.', '回答中的表单不能索取密码。'],
});
