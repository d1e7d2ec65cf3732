import { phrases } from '../../base/phrase.js';

export const chartStrings = /* @__PURE__ */ phrases({
  chart: ['Chart', '图表'],
  chartHelp: ['{name}. Use the arrow keys to read its values.', '{name}。使用方向键查看数值。'],
  chartAsTable: ['View as table', '以表格查看'],
  chartSave: ['Save as a picture', '保存为图片'],
  chartLegend: ['Legend', '图例'],
  chartEmpty: ['No data', '暂无数据'],
  chartSummed: ['Sums of {count} rows', '{count} 行数据的合计'],
});
