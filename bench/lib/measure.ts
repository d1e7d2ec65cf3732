import type { Browser, Frame, Page } from 'playwright-core';

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

export interface Cost {
  /** Main-thread time in milliseconds, and the parts of it that were script, style and layout. */
  cpu: number;
  script: number;
  style: number;
  layout: number;
}

/** The main-thread time that `page` spends during `work`. It is thread time, so other processes do not add to it. */
export async function costOf(page: Page | Frame, work: () => Promise<unknown>): Promise<Cost> {
  const session = await ('page' in page ? page.page() : page).context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const read = async (): Promise<Map<string, number>> =>
    new Map((await session.send('Performance.getMetrics')).metrics.map(({ name, value }) => [name, value]));
  const before = await read();
  await work();
  const after = await read();
  await session.detach();
  const spent = (name: string): number => 1000 * (after.get(name)! - before.get(name)!);
  return {
    cpu: spent('TaskDuration'),
    script: spent('ScriptDuration'),
    style: spent('RecalcStyleDuration'),
    layout: spent('LayoutDuration'),
  };
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  tdur?: number;
}

/** The longest main-thread task during `work`, in milliseconds of thread time. */
export async function longestTask(
  browser: Browser,
  page: Page,
  work: () => Promise<unknown>,
): Promise<number> {
  await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
  await page.evaluate('performance.mark("start")');
  await work();
  const events = (JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] })
    .traceEvents;
  const start = events.find(({ name }) => name === 'start')!;
  return events
    .filter(({ pid, tid, ts }) => pid === start.pid && tid === start.tid && ts > start.ts)
    .filter(({ name }) => name === 'ThreadControllerImpl::RunTask')
    .reduce((longest, { tdur = 0 }) => Math.max(longest, tdur / 1000), 0);
}
