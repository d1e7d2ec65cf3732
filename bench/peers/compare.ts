import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { launchChromium } from '../../scripts/chromium.js';
import { pageWith, singleFile, startSite } from '../../test/support/site.js';
import { costOf, longestTask, median, type Cost } from '../lib/measure.js';
import { answers, stringsOf, type Content } from './answers.js';
import { bundle, tagsFor } from './bundle.js';
import { libraries, ours, style } from './libraries.js';

const ourScript = `import '/cdn/genui.js';
import { readStream } from '/read-stream.js';
const stream = document.querySelector('main').appendChild(document.createElement('genui-stream'));
window.draw = () => readStream((text) => stream.write(text)).then(() => stream.end());`;

export const gzipped = (text: string | Uint8Array): number => gzipSync(text, { level: 9 }).length;

interface Sample extends Cost {
  longest: number;
  shift: number;
  /** The script that the page loaded, gzipped. */
  bytes: number;
}

export interface Result extends Sample {
  answer: string;
  library: string;
  range: [number, number];
}

/** Our table keeps one page of rows in the DOM, so the check turns its pages. */
const readEveryPage = `(async () => {
  const table = document.querySelector('genui-table');
  const first = textOf(document.querySelector('main'));
  let rest = '';
  for (let next; (next = table?.shadowRoot.querySelector('[name=tableNext][aria-disabled=false]')); ) {
    const before = textOf(table);
    next.click();
    while (textOf(table) === before) await new Promise(requestAnimationFrame);
    rest += textOf(table);
  }
  return first + rest;
})()`;

function checkDrawn(library: string, content: Content, text: string): void {
  let at = 0;
  for (const expected of stringsOf(content)) {
    at = text.indexOf(expected, at);
    if (at < 0) throw new Error(`${library} did not draw "${expected}".`);
  }
}

async function sample(
  browser: Browser,
  url: string,
  library: string,
  answer: string,
  traced: boolean,
): Promise<Sample> {
  const { content, frames } = answers[answer]!;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const scripts: Promise<string>[] = [];
  // A peer's page is bundled with the peer. Ours is not, so its few lines are left out.
  const counted = library === ours ? /\/cdn\/.*\.js$/ : /\.js$/;
  page.on('response', (response) => counted.test(response.url()) && scripts.push(response.text()));
  await page.addInitScript({ path: fileURLToPath(new URL('player.js', import.meta.url)) });
  await page.goto(url);
  await page.waitForFunction('!!window.draw');
  // Long prose is read as it comes, so its end stays in view.
  if (content.markdown) await page.evaluate('document.documentElement.className = "followed"');
  await page.evaluate(`load(${JSON.stringify(libraries[library]!.encode(content))})`);

  let cost!: Cost;
  let shift!: number;
  const play = async (): Promise<number> => {
    cost = await costOf(page, async () => (shift = await page.evaluate(`play(${frames})`)));
    return NaN;
  };
  const longest = await (traced ? longestTask(browser, page, play) : play());
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipped(script), 0);
  page.removeAllListeners('response');
  const read = library === ours ? readEveryPage : 'textOf(document.querySelector("main"))';
  if (library !== 'empty') checkDrawn(library, content, await page.evaluate(read));
  await page.close();
  return { ...cost, longest, shift, bytes };
}

/**
 * Streams each answer through each library in turn, `runs` times. `cpu` is the median above the empty loop's.
 * Tracing adds to every task, so the longest one comes from a run of its own.
 */
export async function compare(
  runs: number,
  only = Object.keys(libraries),
  chosen = Object.keys(answers),
): Promise<Result[]> {
  const names = [...new Set(['empty', ...only])];
  const files: Record<string, string | Uint8Array> = {
    '/style.css': style,
    '/read-stream.js': readFileSync(new URL('pages/read-stream.js', import.meta.url), 'utf8'),
  };
  for (const [index, name] of names.entries()) {
    const { page } = libraries[name]!;
    const built = page ? await bundle(page, name === 'Streamdown') : { '/ours/page.js': ourScript };
    const head = `<link rel="stylesheet" href="/style.css">${tagsFor(built)}`;
    Object.assign(files, built);
    files[`/${index}`] = pageWith('<p>Compare the plans</p><main></main>', head);
  }
  const site = await startSite({ files });
  const browser = await launchChromium();
  const results: Result[] = [];
  try {
    for (const answer of chosen) {
      const samples = names.map((): Sample[] => []);
      for (let run = 0; run <= runs; run++) {
        for (const [index, name] of names.entries())
          if (libraries[name]!.encode(answers[answer]!.content))
            samples[index]!.push(await sample(browser, `${site.url}/${index}`, name, answer, run === runs));
      }
      const traced = samples.map((all) => all.pop());
      const idle = median(samples[0]!.map(({ cpu }) => cpu));
      for (const [index, library] of names.entries()) {
        const all = samples[index]!;
        if (!all.length) continue;
        const keys = Object.keys(all[0]!) as (keyof Sample)[];
        const medians = Object.fromEntries(keys.map((key) => [key, median(all.map((one) => one[key]))]));
        const above = all.map(({ cpu }) => cpu - (index ? idle : 0));
        const range: [number, number] = [Math.min(...above), Math.max(...above)];
        results.push({
          answer,
          library,
          ...(medians as unknown as Sample),
          cpu: median(above),
          range,
          longest: traced[index]!.longest,
        });
      }
    }
  } finally {
    await browser.close();
    await site.close();
  }
  return results;
}

/** Each library with all of its own components, gzipped. What a peer loads later, such as OpenUI's math, is left out. */
export async function fullSizes(): Promise<Record<string, number>> {
  const sizeOf = async (page: string): Promise<number> =>
    gzipped(Object.entries(await bundle(page, true)).find(([path]) => path.endsWith('/page.js'))![1]);
  return {
    [ours]: gzipped(singleFile()),
    'json-render': await sizeOf('json-render-stock.jsx'),
    OpenUI: await sizeOf('openui-stock.jsx'),
  };
}
