import type { MarkdownWriter } from '../../registry/definition.js';
import type { Schema } from '../../registry/schema.js';
import { memberSchema, textFormOf } from '../../registry/text-form.js';
import { isObject, type Json } from '../parse/json.js';
import { humanize, readable, withoutTags } from '../resolve/readable.js';
import type { ResolvedBlock } from '../resolve/resolved.js';
import { escapeFormulas } from './spreadsheet.js';

const paragraphs = (texts: string[]): string =>
  texts
    .map((text) => text.trim())
    .filter(Boolean)
    .join('\n\n');

/** A value that is not prose. It may be pasted into a spreadsheet, where it must stay text. */
const plain = (value: unknown, schema?: Schema): string => escapeFormulas(readable(value as Json, schema));

const cell = (value: unknown): string =>
  plain(isObject(value) ? value.label : value)
    .replaceAll('|', '\\|')
    .replace(/\r?\n/g, '<br>');

function table(headers: readonly unknown[], rows: readonly (readonly unknown[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const length = rows.reduce((most, row) => Math.max(most, row.length), headers.length);
  const labels = Array.from({ length }, (_, at) => cell(headers[at]));
  return length
    ? [labels, labels.map(() => '---'), ...rows.map((row) => row.map(cell))].map(line).join('\n')
    : '';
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

function blockToMarkdown({ drawnBy, props, text, children, childSlots }: ResolvedBlock): string {
  const writer: MarkdownWriter = {
    table,
    fields: (...except) =>
      paragraphs(
        Object.entries(props).map(([name, value]) =>
          except.includes(name) ? '' : field(name, value, memberSchema(drawnBy?.schema, name)),
        ),
      ),
    children: (slot) =>
      blocksToMarkdown(children.filter((_, at) => slot === undefined || childSlots[at] === slot)),
  };
  const own =
    drawnBy?.toMarkdown?.(props as never, writer) ?? paragraphs([writer.fields(), writer.children()]);
  return paragraphs([drawnBy ? own : '', escapeFormulas(text)]);
}

/** Blocks as Markdown, with every row and tab, whether in view or not. Buttons and images are left out. */
export const blocksToMarkdown = (blocks: readonly ResolvedBlock[]): string =>
  paragraphs(blocks.map(blockToMarkdown));
