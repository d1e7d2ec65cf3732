import type { Answer } from '../../answer/answer.js';
import type { Metrics } from '../../metrics/metrics.js';
import type { Rate } from '../../metrics/rates.js';
import { walkBlocks, type ResolvedBlock } from '../../resolve/resolved.js';
import { columns, counted, type Printer } from '../terminal.js';
import { isShare, type SavedBlockRates, type SavedRates } from './thresholds.js';

export interface Checked {
  file: string;
  line: number;
  answer: Answer;
  blocks: readonly ResolvedBlock[];
}

/** Writes each answer's findings as it is read, so that none has to be kept. */
export interface Report {
  answer(checked: Checked): Promise<void>;
  end(rates: SavedRates, metrics: Metrics): Promise<void>;
}

export function formatRate(name: string, rate: Rate): string {
  if (rate === null) return '-';
  const digits = {
    maximumFractionDigits: 2,
    maximumSignificantDigits: 2,
    roundingPriority: 'morePrecision',
  } as const;
  return rate.toLocaleString('en-US', { style: isShare(name) ? 'percent' : 'decimal', ...digits });
}

const clip = (text: string, length = 80): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

function describe({ type, level, faults }: ResolvedBlock, path: string): string {
  const reasons = faults.map(
    ({ reason, field, message }) =>
      `${reason}${field ? ` at ${clip(field)}` : ''}${message ? ` (${clip(message, 300)})` : ''}`,
  );
  return `block ${path} (${clip(type) || 'no kind'}) is level ${level}: ${reasons.join(', ') || 'no blocks'}`;
}

const answerRates = ['parseFailure', 'otherVersion', 'repairsPerAnswer', 'unknownComponent'] as const;
const blockRates = ['level2', 'level3', 'unknownField', 'slotTimeout', 'repairsPerBlock'] as const;

function summary(rates: SavedRates): string[] {
  const row = ([name, own]: [string, SavedBlockRates]): string[] => [
    name,
    own.blocks.toLocaleString('en-US'),
    ...blockRates.map((rate) => formatRate(rate, own[rate])),
  ];
  const table = [
    ['component', 'blocks', ...blockRates],
    ...Object.entries(rates.components).map(row),
    row(['all', rates]),
  ];
  return [
    `${counted(rates.answers, 'answer')}, ${counted(rates.blocks, 'block')}`,
    ...columns(
      [...answerRates, 'degraded' as const].map((rate) => [rate, formatRate(rate, rates[rate])]),
      Boolean,
    ),
    '',
    ...columns(table, Boolean),
  ];
}

export function textReport(printer: Printer): Report {
  let listed = false;
  return {
    async answer({ file, line, answer, blocks }) {
      const findings = [...walkBlocks(blocks)]
        .filter(([{ level }]) => level > 1)
        .map(([block, path]) => describe(block, path));
      if (answer.overflowed) findings.unshift('the answer is too long or too deep; the rest was not read');
      else if (answer.parseFailed) findings.unshift('the JSON is cut or has a syntax error');
      if (answer.failure && !answer.overflowed)
        findings.push(`the answer ended in an error (${clip(answer.failure.code ?? 'no code')})`);
      if (!blocks.length) findings.push('the answer has nothing to show');
      for (const finding of findings) await printer.line(`${file}:${line}: ${finding}`);
      listed ||= findings.length > 0;
    },
    async end(rates) {
      if (listed) await printer.line();
      for (const line of summary(rates)) await printer.line(line);
    },
  };
}

export function jsonReport(printer: Printer): Report {
  // Each line waits for the next, which tells whether it needs a comma.
  let held = '{"blocks": [';
  let comma = '';
  return {
    async answer({ file, line, answer, blocks }) {
      for (const [{ type, level, known, id, faults, unknownFields, repairs }, path] of walkBlocks(blocks)) {
        await printer.line(held + comma);
        const block = { type, level, path, known, id, faults, unknownFields, repairs };
        held = JSON.stringify({ ...block, file, line, answer: answer.id });
        comma = ',';
      }
    },
    async end(rates, metrics) {
      await printer.line(held);
      await printer.line(`], "rates": ${JSON.stringify(rates)},`);
      await printer.line(`"metrics": ${JSON.stringify(metrics)}}`);
    },
  };
}
