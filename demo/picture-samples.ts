const chart = (chart_type: string, title: string, fields: object): object => ({
  type: 'chart',
  chart_type,
  title,
  ...fields,
});

const flowchart =
  'flowchart LR\n  A[Cart] --> B{Signed in?}\n  B -->|Yes| C[Pay]\n  B -->|No| D[Sign in] --> C';

/** More samples for the gallery, by kind of block and then by caption. */
export const pictureSamples: Record<string, Record<string, object>> = {
  text_block: { 'A diagram': { type: 'text_block', text: `\`\`\`mermaid\n${flowchart}\n\`\`\`` } },
  chart: {
    'Two axes and a target': chart('bar', 'Revenue and margin', {
      currency: 'USD',
      labels: ['Q1', 'Q2', 'Q3', 'Q4'],
      series: [
        { name: 'Revenue', values: [1200000, 1500000, 1400000, 1900000] },
        { name: 'Margin', type: 'line', axis: 'right', format: 'percent', values: [0.21, 0.26, 0.24, 0.31] },
      ],
      references: [{ label: 'Target', value: 1600000 }],
    }),
    Funnel: chart('funnel', 'Sign-ups', {
      labels: ['Visited', 'Signed up', 'Activated', 'Subscribed'],
      series: [{ name: 'People', values: [48200, 21400, 12300, 4100] }],
    }),
    Heatmap: chart('heatmap', 'Retention', {
      format: 'percent',
      labels: ['Month 1', 'Month 2', 'Month 3'],
      series: [
        { name: 'January', values: [0.59, 0.47, 0.41] },
        { name: 'February', values: [0.62, 0.51, null] },
        { name: 'March', values: [0.66, null, null] },
      ],
    }),
    Waterfall: chart('waterfall', 'Budget bridge', {
      currency: 'USD',
      labels: ['2025', 'Hiring', 'Cloud', 'Savings', '2026'],
      series: [{ name: 'Budget', values: [420000, 165000, 60000, -92000, null] }],
    }),
    Radar: chart('radar', 'Two roasts', {
      labels: ['Body', 'Acidity', 'Sweetness', 'Aroma', 'Finish'],
      series: [
        { name: 'Light', values: [4, 9, 7, 8, 6] },
        { name: 'Dark', values: [9, 3, 5, 6, 8] },
      ],
    }),
    Histogram: chart('histogram', 'Delivery times', {
      unit: 'days',
      series: [{ name: 'Delivery', values: [1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5, 5, 7] }],
    }),
    Gantt: chart('gantt', 'Launch plan', {
      tasks: [
        { name: 'Research', start: '2026-01-05', end: '2026-01-30', group: 'Design' },
        { name: 'Build', start: '2026-01-26', end: '2026-03-27', group: 'Engineering' },
        { name: 'Launch', start: '2026-04-06', group: 'Engineering' },
      ],
    }),
  },
};
