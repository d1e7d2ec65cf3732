import { phrases } from '../base/phrase.js';

export const selectionStrings = /* @__PURE__ */ phrases({
  selectionPick: ['Select {name}', '选择 {name}'],
  selectionAll: ['Select all rows on this page', '选择本页所有行'],
  selectionClear: ['Clear the selection: {name}', '取消选择：{name}'],
  selectionHelp: ['Press Enter to select one.', '按回车键选择。'],
});
