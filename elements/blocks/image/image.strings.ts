import { phrases } from '../../base/phrase.js';

export const imageStrings = /* @__PURE__ */ phrases({
  imageEnlarge: ['Enlarge: {name}', '放大：{name}'],
  imageViewer: ['Enlarged picture', '放大的图片'],
  imagePlace: ['{number} of {count}', '第 {number} 张，共 {count} 张'],
  imagePrevious: ['Previous picture', '上一张'],
  imageNext: ['Next picture', '下一张'],
  imageClose: ['Close', '关闭'],
});
