// From navigation to the first words of the typical answer on the screen, with a cold cache on a slow network.
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { launchChromium } from '../scripts/chromium.js';
import { cdnFiles, pageWith, startSite } from '../test/support/site.js';
import { median } from './lib/measure.js';
import { answers } from './peers/answers.js';
import { bundle } from './peers/bundle.js';
import { libraries, ours, style } from './peers/libraries.js';

const network = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 };
const { content } = answers.S!;

/** Four characters every 20 ms: 50 tokens a second. */
async function* written(text: string): AsyncGenerator<Uint8Array> {
  for (const token of text.match(/[^]{1,4}/g)!) yield await sleep(20, new TextEncoder().encode(token));
}

const compressed = (code: string | Uint8Array) => {
  const body = gzipSync(code, { level: 9 });
  return (): Response =>
    new Response(body, { headers: { 'content-type': 'text/javascript', 'content-encoding': 'gzip' } });
};

// It watches a frame at a time, and costs every page the same.
const watcher = `window.painted = new Promise((resolve) => {
  const textOf = (node) => node.nodeValue ?? [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes].map(textOf).join('');
  const look = () => textOf(document.body ?? document).includes(${JSON.stringify(content.opening!.slice(0, 5))})
    ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
  requestAnimationFrame(look);
});`;

const browser = await launchChromium();
const times: Record<string, number> = {};
for (const name of [ours, 'OpenUI', 'A2UI', 'json-render']) {
  const { page: source, encode } = libraries[name]!;
  const scripts = source
    ? await bundle(source)
    : Object.fromEntries(Object.entries(cdnFiles()).map(([file, code]) => [`/cdn/${file}`, code]));
  // Each page asks for the answer as soon as its library is ready for it.
  const head = source
    ? `<script type="module">import '${Object.keys(scripts)[0]}'; while (!window.draw) await new Promise((go) => setTimeout(go)); draw()</script>`
    : '<script type="module" src="/cdn/genui.js"></script>';
  const site = await startSite({
    files: {
      ...Object.fromEntries(Object.entries(scripts).map(([path, code]) => [path, compressed(code)])),
      '/': pageWith(
        `<main>${source ? '' : '<genui-stream src="/stream"></genui-stream>'}</main>`,
        `<style>${style}</style>${head}`,
      ),
      '/stream': () =>
        new Response(ReadableStream.from(written(encode(content)!)), {
          headers: { 'content-type': 'application/x-ndjson' },
        }),
    },
  });
  const runs: number[] = [];
  for (let run = 0; run < 5; run++) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const session = await page.context().newCDPSession(page);
    await session.send('Network.enable');
    await session.send('Network.emulateNetworkConditions', network);
    await page.addInitScript(watcher);
    await page.goto(site.url, { waitUntil: 'commit' });
    runs.push(await page.evaluate('painted'));
    await page.close();
  }
  times[name] = Math.round(median(runs));
  await site.close();
}
await browser.close();
console.table(times);
const { [ours]: own, ...peers } = times;
console.log(
  `Milliseconds. Against the best peer: ${(own! / Math.min(...Object.values(peers))).toFixed(2)}. Target: 0.5.`,
);
