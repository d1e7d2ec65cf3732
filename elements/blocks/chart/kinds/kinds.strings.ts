import { phrases } from '../../../base/phrase.js';

export const kindStrings = /* @__PURE__ */ phrases({
  chartOther: ['Other', '其他'],
  chartTotal: ['Total', '合计'],
  chartChange: ['Change', '变化'],
  chartCount: ['Count', '数量'],
  chartConverted: ['{share} converted', '转化率 {share}'],
  chartOfPrevious: ['Of the previous stage', '占上一阶段'],
  chartOfFirst: ['Of the first stage', '占第一阶段'],
});
