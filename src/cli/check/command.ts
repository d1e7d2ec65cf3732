import { Command, Option } from 'commander';
import { defaultRegistry } from '../../../registry/blocks/index.js';
import type { AnswerOptions } from '../../answer/answer.js';
import { allowedUrl, parseHosts } from '../../answer/urls.js';
import { addMetrics, emptyMetrics, measure } from '../../metrics/metrics.js';
import type { HandlerOptions } from '../../server/options.js';
import { loadConfig } from '../config.js';
import { assertFile, nameOf, readText, standardInput } from '../input.js';
import { counted, printable, Printer } from '../terminal.js';
import { layouts, type Layout } from './layout.js';
import { formatRate, jsonReport, textReport } from './report.js';
import { linesOf, readSaved, savedAnswers } from './saved-answers.js';
import { excess, parseThreshold, savedRates } from './thresholds.js';

interface CheckFlags {
  json?: boolean;
  quiet?: boolean;
  as?: Layout;
  max?: string[];
  config?: string;
  imageHosts?: string;
  linkHosts?: string;
}

const answersPerProgressLine = 10_000;

const doubts: Record<Layout, string> = {
  answer: 'was read as one answer. If it is a log with one answer a line, add "--as log".',
  log: 'was read as a log with one answer a line. If it is one answer, add "--as answer".',
};

const note = (text: string): void => console.error(printable(text));

/** There is no request to load a set for, so one that has `load` counts as present, with its rows withheld. */
function fixedData({ data = {} }: HandlerOptions): AnswerOptions['data'] {
  return Object.fromEntries(
    Object.entries(data).map(([name, source]) => [name, 'load' in source ? { ...source, rows: [] } : source]),
  );
}

async function check(paths: string[], flags: CheckFlags): Promise<void> {
  paths.forEach(assertFile);
  const config = await loadConfig(flags.config);
  const { registry = defaultRegistry } = config;
  const thresholds = (flags.max ?? []).map((text) => parseThreshold(text, registry));
  const hosts = { image: parseHosts(flags.imageHosts ?? '*'), link: parseHosts(flags.linkHosts ?? '*') };
  const options: AnswerOptions = {
    registry,
    data: fixedData(config),
    withheld: (name) => 'load' in Object(Object(config.data)[name]),
    allowsUrl: (use, url) => !!allowedUrl(use, url, hosts[use], 'https://page.invalid'),
  };
  const printer = new Printer();
  const report = (flags.json ? jsonReport : textReport)(printer);
  const total = emptyMetrics();

  for (const path of paths) {
    const file = nameOf(path);
    const before = total.answers;
    const lines = linesOf(readText(path), registry.policy.maxLength);
    const onDoubt = (layout: Layout): void => note(`${file} ${doubts[layout]}`);
    for await (const { text, line } of savedAnswers(lines, { registry, layout: flags.as, onDoubt })) {
      const answer = await readSaved(text, options);
      const blocks = answer.blocks();
      addMetrics(total, measure(answer, blocks));
      if (!flags.quiet) await report.answer({ file, line, answer, blocks });
      if (total.answers % answersPerProgressLine === 0) note(`Checked ${counted(total.answers, 'answer')}…`);
    }
    if (total.answers === before && paths.length > 1) note(`${file} is empty.`);
  }
  // Nothing to check must not pass for nothing wrong.
  if (!total.answers) throw new Error(`There is no answer in ${paths.map(nameOf).join(', ')}: it is empty.`);

  const rates = savedRates(total);
  await report.end(rates, total);
  await printer.flush();
  for (const threshold of thresholds) {
    const value = excess(threshold, rates);
    if (value === undefined) continue;
    note(`Over the limit ${threshold.text}: it is ${formatRate(threshold.rate, value)}.`);
    process.exitCode = 1;
  }
}

export function checkCommand(): Command {
  return new Command('check')
    .description('run saved answers through the resolver, and say what degrades and why')
    .argument('[file...]', 'answers, snapshots, wire streams or logs (default: standard input)')
    .option('--json', 'print an object with every block, the rates and the counts')
    .option('--quiet', 'leave out the list of blocks')
    .option(
      '--max <rate=limit>',
      'exit with 1 above this limit, such as level3=1% or table.degraded=0.05; repeatable',
      (limit: string, earlier: string[] = []) => [...earlier, limit],
    )
    .addOption(
      new Option(
        '--as <layout>',
        'each file is one answer, or a log with one a line (default: guessed)',
      ).choices(layouts),
    )
    .option('--config <file>', 'take the registry and the data sets from this file')
    .option('--image-hosts <hosts>', "the page's image-hosts (default: any host)")
    .option('--link-hosts <hosts>', "the page's link-hosts (default: any host)")
    .action(async (files: string[], flags: CheckFlags) => {
      if (!files.length && process.stdin.isTTY) note('Reading standard input. Press Ctrl+D to end it.');
      await check(files.length ? files : [standardInput], flags);
    });
}
