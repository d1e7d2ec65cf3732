import { toolName } from '../../../registry/names.js';
import type { ScriptedAnswer } from '../../providers/bedrock/stand-in/index.js';

const expr = (source: string): object => ({ expr: source });
const totals = "{Sales: 'count()', Units: 'sum(units)', Revenue: 'sum(revenue)'}";

/** The scripted revision of the dashboard. */
export const asLine = {
  chip: 'Make the chart a line',
  keywords: /\ba line\b|line chart|折线/i,
  answer: {
    content: [
      { text: 'This answer names only what changes. Your filters are carried over.' },
      {
        tool: toolName,
        input: JSON.stringify({
          revises: true,
          remove: ['next'],
          blocks: [{ id: 'months', chart_type: 'line' }],
        }),
      },
    ],
  } satisfies ScriptedAnswer,
};

export const dashboardBlocks: object[] = [
  {
    type: 'controls',
    fields: [
      {
        name: 'channel',
        label: 'Channel',
        kind: 'select',
        default: 'All',
        options: expr(
          "['All', ...query('sales', {by: {Channel: 'channel'}, sort: 'Channel'}).map(r => r.Channel)]",
        ),
      },
      {
        name: 'measure',
        label: 'Measure',
        kind: 'segmented',
        default: 'Revenue',
        options: ['Revenue', 'Units'],
      },
    ],
  },
  {
    type: 'let',
    values: {
      total: `query('sales', {where: {channel}, values: ${totals}})[0]`,
      months: `query('sales', {where: {channel}, by: {Month: 'month(day)'}, values: ${totals}, sort: 'Month'})`,
      products: `query('sales', {where: {channel, 'month(day)': month}, by: {Product: 'product'}, values: ${totals}, sort: '-Revenue'})`,
    },
  },
  {
    type: 'stats',
    items: [
      { label: 'Revenue', value: expr("money(total.Revenue, 'USD', 0)") },
      { label: 'Units', value: expr('number(total.Units)') },
      { label: 'Sales', value: expr('number(total.Sales)') },
    ],
  },
  {
    type: 'chart',
    id: 'months',
    chart_type: 'bar',
    title: expr('`${measure} by month`'),
    select: 'month',
    data_ref: 'months',
    columns: ['Month', expr('measure')],
  },
  {
    type: 'table',
    title: expr("`Products in ${month ? date(month) : '2026'}`"),
    headers: [
      'Product',
      { label: 'Sales', format: 'number' },
      { label: 'Units', format: 'number' },
      { label: 'Revenue', format: 'currency', currency: 'USD' },
    ],
    data_ref: 'products',
  },
  { type: 'action_bar', id: 'next', actions: [{ type: 'reply', label: asLine.chip }] },
];
