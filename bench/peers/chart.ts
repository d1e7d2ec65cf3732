import type { Result } from './compare.js';
import { ours } from './libraries.js';

const [width, labelWidth, rowHeight, valueWidth] = [720, 130, 22, 80];

/** One group of bars: a title and a value for each library. */
function group(title: string, bars: [string, number][], unit: string, top: number): string {
  const largest = Math.max(...bars.map(([, value]) => value));
  const rows = bars.map(([library, value], index) => {
    const y = top + 10 + index * rowHeight;
    const length = Math.max(1, Math.round((value / largest) * (width - labelWidth - valueWidth)));
    return (
      `<text x="${labelWidth - 8}" y="${y + 13}" text-anchor="end">${library}</text>` +
      `<rect x="${labelWidth}" y="${y}" width="${length}" height="17" rx="2" fill="${library === ours ? '#3b4fd8' : '#b4b4bd'}"/>` +
      `<text x="${labelWidth + length + 6}" y="${y + 13}">${Math.round(value).toLocaleString('en')} ${unit}</text>`
    );
  });
  return [`<text x="16" y="${top}" font-weight="600">${title}</text>`, ...rows].join('\n');
}

/** The comparison as an SVG bar chart. */
export function chartOf(results: Result[]): string {
  const bars = (answer: string, value: (result: Result) => number): [string, number][] =>
    results
      .filter((result) => result.answer === answer && result.library !== 'empty')
      .map((result) => [result.library, value(result)]);
  const cpu = ({ cpu }: Result): number => cpu;
  const groups: [string, [string, number][], string][] = [
    ['Script loaded to draw S, gzipped', bars('S', ({ bytes }) => bytes / 1000), 'kB'],
    ['CPU, S: two paragraphs, 3 cards, 8 rows', bars('S', cpu), 'ms'],
    ['CPU, M: 50 cards, 100 rows', bars('M', cpu), 'ms'],
    ['CPU, L: 1,000 rows', bars('L', cpu), 'ms'],
  ];
  const step = groups[0]![1].length * rowHeight + 40;
  const height = groups.length * step + 32;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="system-ui, sans-serif" font-size="13" fill="#1c1c21">
<rect width="${width}" height="${height}" rx="8" fill="#fff"/>
${groups.map(([title, values, unit], index) => group(title, values, unit, 28 + index * step)).join('\n')}
<text x="16" y="${height - 14}" fill="#5f5f69">Shorter is better. Adaptive Cards shows nothing until the answer has ended.</text>
</svg>
`;
}
