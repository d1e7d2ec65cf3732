import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { launchChromium } from '../../scripts/chromium.js';
import { startSite } from '../../test/support/site.js';

// The reversed column keeps the end of an answer in view, which is the case that costs most.
const body = `<style>html { font: 16px sans-serif } genui-chat { height: 700px }
  body { display: flex; flex-direction: column-reverse; height: 760px; overflow-y: scroll } main { width: 720px }
  html { overflow: hidden }</style><main></main>`;

const source = (name: string): string => readFileSync(new URL(name, import.meta.url), 'utf8');

/** Runs `work` with a function that opens a fresh page, where `bench` holds the exports of cases.js and inputs.js. */
export async function withPages(
  work: (open: () => Promise<Page>) => Promise<void>,
  flags: string[] = [],
): Promise<void> {
  const site = await startSite({
    body,
    files: { '/cases.js': source('cases.js'), '/inputs.js': source('inputs.js') },
  });
  const browser = await launchChromium(flags);
  try {
    await work(async () => {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      page.on('pageerror', (error) => console.error(error));
      await page.goto(site.url);
      await page.evaluate(
        `(async () => { window.bench = { ...(await import('/cases.js')), ...(await import('/inputs.js')) } })()`,
      );
      return page;
    });
  } finally {
    await browser.close();
    await site.close();
  }
}
