import { phrases } from '../base/phrase.js';

export const diagramStrings = /* @__PURE__ */ phrases({
  diagram: ['Diagram', '图示'],
  diagramSource: ['Show the source', '查看源码'],
  diagramEnlarge: ['Enlarge', '放大'],
  diagramClose: ['Close', '关闭'],
});
