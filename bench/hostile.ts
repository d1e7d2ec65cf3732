// Short answers that could multiply into minutes or gigabytes, and ten times each: on a page and on the server.
import { createHandler, type Model } from '../src/server/index.js';
import { capHeap } from './lib/cap-heap.js';
import { costOf } from './lib/measure.js';
import { withPages } from './width/open.js';

capHeap(import.meta.url);

const times = <Item>(length: number, make: (at: number) => Item): Item[] =>
  Array.from({ length }, (_, at) => make(at));
const data = { sales: { headers: ['a', 'b'], rows: times(50_000, (at) => [at, `Item ${at}`]) } };
const email = (html: string): object => ({ type: 'email', subject: 'Hi', html });

const cases: Record<string, (scale: number) => object> = {
  'a header 1,500 times over 50,000 rows': (scale) => ({
    type: 'table',
    data_ref: 'sales',
    headers: times(1500 * scale, () => 'a'),
  }),
  '10,000 rows with different keys': (scale) => ({
    type: 'table',
    rows: times(10_000 * scale, (at) => ({ [`k${at}`]: 1 })),
  }),
  '17,000 rows with different keys': (scale) => ({
    type: 'table',
    rows: times(17_000 * scale, (at) => ({ [`k${at}`]: 1 })),
  }),
  '100 tables of one set': (scale) =>
    times(100 * scale, () => ({ type: 'table', data_ref: 'sales', headers: ['b'] })),
  '300 unclosed tags': (scale) =>
    email(times(300 * scale, (at) => `<b a=${at}>`).join('') + '<p>x'.repeat(1000 * scale)),
  '2,400 huge spans': (scale) =>
    email(`<table><tr>${'<td colspan=1000 rowspan=65534>x'.repeat(2400 * scale)}`),
  '250 kB of a quoted list': (scale) => ({ type: 'text', text: '> - a\nb\n'.repeat(31_250 * scale) }),
  '100 kB of formulas': (scale) => ({ type: 'text', text: '$a^2$ '.repeat(17_000 * scale) }),
  '100 kB of formulas that never close': (scale) => ({
    type: 'text',
    text: '\\( $a \\[ '.repeat(11_000 * scale),
  }),
  '100 kB of code': (scale) => ({
    type: 'text',
    text: `\`\`\`js\n${'if (A) b.c = "d" + 1;'
      .repeat(5)
      .concat('\n')
      .repeat(1000 * scale)}`,
  }),
  '5,000 blocks of code': (scale) => ({ type: 'text', text: '```js\nif (a) 1\n```\n'.repeat(5000 * scale) }),
  '5,000 tables': (scale) => ({ type: 'text', text: '|a|b|\n|-|-|\n|1|2|\n\n'.repeat(5000 * scale) }),
  '20,000 citations': (scale) => ({
    type: 'text',
    text: `${'[1] a'.repeat(20_000 * scale)}\n\n[1]: https://example.com`,
  }),
};

async function onServer(input: string): Promise<number> {
  const model: Model = {
    async *stream() {
      yield { type: 'tool_start', id: 'a', name: 'generateUI' };
      for (let at = 0; at < input.length; at += 1000)
        yield { type: 'tool_input', delta: input.slice(at, at + 1000) };
      yield { type: 'stop', reason: 'tool_use' };
    },
  };
  const before = process.cpuUsage();
  const request = new Request('http://localhost/', { method: 'POST', body: '{"message":"Hi"}' });
  await (await createHandler({ model, data })(request)).text();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

const rows: object[] = [];
await withPages(
  async (open) => {
    for (const [name, make] of Object.entries(cases)) {
      for (const scale of [1, 10]) {
        const value = JSON.stringify({ blocks: [make(scale)].flat() });
        const page = await open();
        await page.evaluate(`window.input = ${JSON.stringify({ value, data })}`);
        const { cpu } = await costOf(page, () =>
          page.evaluate(`(async () => {
            const stream = Object.assign(document.createElement('genui-stream'), input);
            await document.querySelector('main').appendChild(stream).updateComplete;
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
          })()`),
        );
        const level = await page.getAttribute('genui-slot', 'level');
        await page.close();
        const kB = Math.round(value.length / 1000);
        rows.push({
          input: name,
          scale,
          kB,
          level,
          'page, ms': Math.round(cpu),
          'server, ms': await onServer(value),
        });
      }
    }
  },
  ['--js-flags=--max-old-space-size=256'],
);
console.table(rows);
console.log('CPU time, with the heap capped at 256 MB. Target: under a second each.');
