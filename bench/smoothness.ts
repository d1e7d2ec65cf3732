// The longest task and the layout shift while each block, and each everyday answer, streams into a cold page.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { sampleActions, samples } from '../demo/samples.js';
import { launchChromium } from '../scripts/chromium.js';
import { productImages } from '../src/cli/shop/images.js';
import { startSite } from '../test/support/site.js';
import { longestTask, median } from './lib/measure.js';

const everyday = readFileSync(new URL('../test/fixtures/everyday-answers.jsonl', import.meta.url), 'utf8');
const answers = [
  ...Object.entries(samples).map(([kind, { full }]) => [kind, JSON.stringify({ blocks: [full] })] as const),
  ...everyday
    .trim()
    .split('\n')
    .map(
      (line, at) => [`everyday answer ${at + 1}`, line.replaceAll('https://cdn.example.com', '')] as const,
    ),
].filter(([name]) => name.includes(process.argv[2] ?? ''));

const orders = Array.from({ length: 500 }, (_, id) => ({
  id,
  customer: `Customer ${id}`,
  status: 'paid',
  total: 20 + id,
  date: '2027-01-01',
}));
const script = `const stream = document.querySelector('genui-stream');
  const actions = ${JSON.stringify(sampleActions)};
  for (const action of Object.values(actions)) action.run = () => {};
  Object.assign(stream, { actions, data: { orders: ${JSON.stringify(orders)} } });
  window.draw = () => stream.consume(fetch('/stream'));`;

const picture = (): Response =>
  new Response(productImages.kettle, { headers: { 'content-type': 'image/svg+xml' } });
const paths = answers.flatMap(([, text]) => text.match(/(\/[\w-]+)+\.(svg|png|jpg)/g) ?? []);
const site = await startSite({
  body: `<style>html { overflow-y: scroll } body { width: 720px; margin: auto; font: 16px sans-serif }</style>
    <p>A question</p><genui-stream link-hosts="example.com *.example.com"></genui-stream><script type="module">${script}</script>`,
  files: Object.fromEntries(paths.map((path) => [path, picture])),
});
const browser = await launchChromium();

async function sample(text: string): Promise<{ longest: number; shift: number }> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 1600 } });
  await page.addInitScript({ path: fileURLToPath(new URL('peers/player.js', import.meta.url)) });
  await page.goto(site.url);
  await page.evaluate(`load(${JSON.stringify(text)})`);
  let shift = 0;
  const longest = await longestTask(browser, page, async () => (shift = await page.evaluate('play(60)')));
  await page.close();
  return { longest, shift };
}

const table: Record<string, object> = {};
for (const [name, text] of answers) {
  const runs = [await sample(text), await sample(text), await sample(text)];
  table[name] = {
    'longest task, ms': +median(runs.map(({ longest }) => longest)).toFixed(1),
    'layout shift': +Math.max(...runs.map(({ shift }) => shift)).toFixed(4),
  };
}
console.table(table);
console.log('The median task and the worst shift of three runs. Targets: 16 ms and 0.');
await browser.close();
await site.close();
