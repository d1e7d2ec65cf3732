// Every way in and every block, at a usual size and at ten times that. An argument picks cases by name.
import { costOf, median } from './lib/measure.js';
import { withPages } from './width/open.js';

await withPages(async (open) => {
  const names: string[] = await (await open()).evaluate('Object.keys(bench.cases)');
  const rows = [];
  for (const name of names.filter((one) => one.includes(process.argv[2] ?? ''))) {
    const time = async (scale: number): Promise<number> => {
      const page = await open();
      const prepare = (size: number): string =>
        `void (window.work = bench.cases[${JSON.stringify(name)}](${size}))`;
      // Loading and compiling code once would flatter the ratio.
      await page.evaluate(
        `${prepare(1)}, work().then(() => document.querySelector('main').replaceChildren())`,
      );
      await page.evaluate(`sessionStorage.clear(), ${prepare(scale)}`);
      const { cpu } = await costOf(page, () =>
        page.evaluate('work().then(() => new Promise((done) => setTimeout(done, 40)))'),
      );
      await page.close();
      return cpu;
    };
    const typical = async (scale: number): Promise<number> =>
      median([await time(scale), await time(scale), await time(scale)]);
    const [usual, large] = [await typical(1), await typical(10)];
    rows.push({
      case: name,
      'CPU ms': Math.round(usual),
      'ten times': Math.round(large),
      ratio: +(large / usual).toFixed(1),
    });
  }
  console.table(rows);
});
console.log('Target: a ratio of 12 at most.');
