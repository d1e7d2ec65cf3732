import { phrases } from '../base/phrase.js';

export const selectionStrings = /* @__PURE__ */ phrases({
  selectionPick: ['Select {name}', '选择 {name}'],
  selectionClear: ['Clear the selection: {name}', '取消选择：{name}'],
  selectionHelp: ['Press Enter to select one.', '按回车键选择。'],
});
