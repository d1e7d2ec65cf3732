import { labelOf, type Header } from '../../registry/blocks/table.js';
import type { Cell, MarkdownWriter } from '../../registry/definition.js';
import { escapeMarks } from '../../registry/markdown.js';
import type { Schema } from '../../registry/schema/schema.js';
import { memberSchema, textFormOf } from '../../registry/text-form.js';
import { formatNumber } from '../data/format-number.js';
import { formatter } from '../data/formats.js';
import { escapeFormulas } from '../data/spreadsheet.js';
import { isContainer, type Json } from '../parse/json.js';
import { humanize, readable, withoutTags } from '../resolve/readable.js';
import type { ResolvedBlock } from '../resolve/resolved.js';

export interface MarkdownOptions {
  /** The language that column formats follow. */
  locale?: string | undefined;
  /** The zone in which instants are shown, such as `Europe/Berlin`. By default, the answer's own. */
  timeZone?: string | undefined;
  /** The most rows of one table. A line after it counts the rest. */
  maxRows?: number | undefined;
  /** What the reader did to each block, by path, as a snapshot's `views` has it. */
  views?: Readonly<Record<string, unknown>> | undefined;
}

const paragraphs = (texts: string[]): string =>
  texts
    .map((text) => text.trim())
    .filter(Boolean)
    .join('\n\n');

/** A value that is not prose. It may be pasted into a spreadsheet, where it must stay text. */
const plain = (value: unknown, schema?: Schema): string => escapeFormulas(readable(value as Json, schema));

const cell = (text: string): string => plain(text).replaceAll('|', '\\|').replace(/\r?\n/g, '<br>');

function table(
  headers: Header[],
  rows: Cell[][],
  { locale = 'en', timeZone, maxRows }: MarkdownOptions,
  isLiteral: (cell: Cell) => boolean,
): string {
  const show = formatter(headers, { locale, timeZone }, rows);
  const text = (value: Cell, column: number): string => {
    const shown = isContainer(value) ? readable(value) : show(value, column);
    return cell(isLiteral(value) ? escapeMarks(shown) : shown);
  };
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const length = rows.reduce((most, row) => Math.max(most, row.length), headers.length);
  const labels = Array.from({ length }, (_, at) => cell(labelOf(headers[at])));
  const shown = rows.slice(0, maxRows).map((row) => row.map(text));
  const rest = rows.length > shown.length ? `\n\n*The first ${shown.length} of ${rows.length} rows.*` : '';
  return length ? [labels, labels.map(() => '---'), ...shown].map(line).join('\n') + rest : '';
}

function field(name: string, value: unknown, schema: Schema | undefined): string {
  const form = textFormOf(name, schema);
  if (value == null || form === 'none' || (schema?.items ?? schema)?.role === 'action') return '';
  if (form === 'html') return escapeFormulas(withoutTags(`${value}`));
  if (schema?.role === 'prose') return `${value}`;
  if (form === 'heading') return `### ${plain(value)}`;
  if (Array.isArray(value) && form)
    return value.map((item) => `- ${plain(item, schema?.items).replaceAll('\n', '\n  ')}`).join('\n');
  return form ? plain(value, schema) : `${humanize(name)}: ${plain(value, schema)}`;
}

function blockToMarkdown(block: ResolvedBlock, path: string, options: MarkdownOptions): string {
  const { drawnBy, props, literal, text, children, childSlots } = block;
  const fromData = Object.values(props).some((value) => Array.isArray(value) && literal?.has(value));
  const writer: MarkdownWriter = {
    viewState: options.views?.[path],
    live: block.live,
    list: (items) => field('items', items, undefined),
    table: (headers, rows) =>
      table(headers as Header[], rows as Cell[][], options, (value) => fromData || !!literal?.has(value)),
    figure: (value, style) => formatNumber(value, style, options.locale ?? 'en'),
    fields: (...except) =>
      paragraphs(
        Object.entries(props).map(([name, value]) =>
          except.includes(name) ? '' : field(name, value, memberSchema(drawnBy?.schema, name)),
        ),
      ),
    children: (slot) =>
      paragraphs(
        children.map((child, at) =>
          slot === undefined || childSlots[at] === slot
            ? blockToMarkdown(child, `${path}.${at}`, options)
            : '',
        ),
      ),
  };
  const own =
    drawnBy?.toMarkdown?.(props as never, writer) ?? paragraphs([writer.fields(), writer.children()]);
  return paragraphs([
    block.title ? `### ${plain(block.title)}` : '',
    drawnBy ? own : '',
    escapeFormulas(text),
  ]);
}

/** Blocks as Markdown, with every row and tab, whether in view or not. Buttons and images are left out. */
export const blocksToMarkdown = (blocks: readonly ResolvedBlock[], options: MarkdownOptions = {}): string =>
  paragraphs(blocks.map((block, at) => blockToMarkdown(block, `${at}`, options)));
