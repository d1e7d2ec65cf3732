import { phrases } from '../../base/phrase.js';

export const tableStrings = /* @__PURE__ */ phrases({
  table: ['Table', '表格'],
  tableColumn: ['Column {number}', '第 {number} 列'],
  tableActions: ['Actions', '操作'],
  tableRows: [{ one: '{count} row', other: '{count} rows' }, '共 {count} 行'],
  tableRange: ['{first}–{last} of {count}', '{first}–{last}，共 {count} 行'],
  tablePrevious: ['Previous page', '上一页'],
  tableNext: ['Next page', '下一页'],
  tableMore: ['Show more', '显示更多'],
  tableTotal: ['Total', '合计'],
  tableSort: ['Sort', '排序'],
  tableAscending: ['{name}, ascending', '{name}，升序'],
  tableDescending: ['{name}, descending', '{name}，降序'],
  tableSortedAsText: ['This column is sorted as text.', '此列按文本排序。'],
  tableFilter: ['Filter rows', '筛选行'],
  tableNoMatch: ['No rows match.', '没有匹配的行。'],
  tableEmpty: ['No rows.', '没有数据。'],
  tableCopy: ['Copy', '复制'],
  tableCopied: ['Copied', '已复制'],
  tableCopyFailed: ['Could not copy', '无法复制'],
  tableDownload: ['Download CSV', '下载 CSV'],
});
