import { phrases } from '../../base/phrase.js';

export const formStrings = /* @__PURE__ */ phrases({
  formSubmit: ['Submit', '提交'],
  formChoose: ['Choose…', '请选择…'],
  formCheckValue: ['Check this value.', '请检查此项。'],
  formRequired: ['This is required.', '此项为必填项。'],
  formBetween: ['Enter a value from {min} to {max}.', '请输入 {min} 到 {max} 之间的值。'],
  formAtLeast: ['Enter {min} or more.', '请输入不小于 {min} 的值。'],
  formAtMost: ['Enter a value up to {max}.', '请输入不大于 {max} 的值。'],
  formNoPassword: ['A form in an answer cannot ask for a password.', '回答中的表单不能索取密码。'],
});
