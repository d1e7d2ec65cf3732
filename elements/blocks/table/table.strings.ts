import { phrases } from '../../base/phrase.js';

export const tableStrings = /* @__PURE__ */ phrases({
  table: ['Table', '表格'],
  tableColumn: ['Column {number}', '第 {number} 列'],
  tableRows: ['Rows: {count}', '共 {count} 行'],
  tableFilter: ['Filter rows', '筛选行'],
  tableCopy: ['Copy', '复制'],
  tableDownload: ['Download CSV', '下载 CSV'],
});
