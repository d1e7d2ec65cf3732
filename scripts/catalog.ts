// Writes docs/catalog.md from the manifest and the elements. With --check, it fails if that page is stale.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Phrase } from '../elements/base/phrase.js';
import type { BlockDefinition } from '../registry/definition.js';
import { builtInBlocks } from '../registry/blocks/index.js';
import { contractVersion } from '../registry/registry.js';
import type { Schema } from '../registry/schema/schema.js';
import { describeElements } from './build/describe-elements.js';
import { typeText } from './build/type-text.js';

const page = 'docs/catalog.md';
const { described } = describeElements();

const code = (text: string): string => `\`${text}\``;
const codes = (names: readonly string[]): string => names.map(code).join(', ');
const table = (headers: string[], rows: string[][]): string =>
  [headers, headers.map(() => '---'), ...rows]
    .map((row) => `| ${row.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

/** The object that a field holds, alone or in a list, and the path to its members. */
function inner(field: Schema, path: string): [Schema, string] | undefined {
  if (field.properties) return [field, `${path}.`];
  return field.items && inner(field.items, `${path}[]`);
}

const withoutMembers = (field: Schema): Schema =>
  field.items ? { ...field, items: withoutMembers(field.items) } : { ...field, properties: undefined };

function fieldRows({ properties = {}, required = [] }: Schema, prefix = ''): string[][] {
  return Object.entries(properties).flatMap(([name, field]) => {
    const { description, aliases, default: fallback } = field;
    const notes = [
      required.includes(name) && 'Required',
      description,
      fallback !== undefined && `Default: ${code(JSON.stringify(fallback))}`,
      aliases && `Also read as ${codes(aliases)}`,
    ];
    const type = typeText(withoutMembers(field)).replaceAll('Record<string, unknown>', 'object');
    const members = inner(field, prefix + name);
    const row = [code(prefix + name), code(type), notes.filter(Boolean).join('. ')];
    return [row, ...(members ? fieldRows(...members) : [])];
  });
}

function section({ kind, tag, description, aliases, height, schema }: BlockDefinition): string {
  const parts = described.find(({ tagName }) => tagName === tag)?.cssParts?.map(({ name }) => name) ?? [];
  const facts = [
    description,
    tag && `Drawn by ${code(`<${tag}>`)} in a slot of ${height} px.`,
    aliases && `Also read as ${codes(aliases)}.`,
    parts.length && `Parts: ${codes(parts)}.`,
  ];
  const fields = table(['Field', 'Type', 'Notes'], fieldRows(schema));
  return `## ${kind}\n\n${facts.filter(Boolean).join(' ')}\n\n${fields}`;
}

type Strings = Record<string, Record<string, Phrase>>;
const modules = await Promise.all(
  readdirSync('elements', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.strings.ts'))
    .sort()
    .map((file) => import(`../elements/${file}`) as Promise<Strings>),
);
const phrases = modules.flatMap(Object.values<Strings[string]>).flatMap(Object.values<Phrase>);
const repeated = phrases.find(({ key }, index) => phrases.findIndex((other) => other.key === key) < index);
if (repeated) throw new Error(`Two strings have the key "${repeated.key}".`);

const text = `# Catalog

The built-in blocks of contract version ${contractVersion}. \`npx tsx scripts/catalog.ts\` writes this page.

Any block may also carry \`id\`, \`fallback_text\` and [\`when\`](live-answers.md), and any value may be an [expression](live-answers.md). A \`string\` field takes a number or a boolean too, and shows it as written. On an element, each field is a property of the same name and an attribute with \`-\` for \`_\`; lists go in attributes as JSON, and child blocks are child elements.

${builtInBlocks.map(section).join('\n\n')}

## Built-in strings

The \`strings\` property replaces any of these by key. See [theming](theming.md).

${table(
  ['Key', 'English'],
  phrases.map(({ key, en }) => [code(key), typeof en === 'string' ? en : Object.values(en).join(' / ')]),
)}
`;

if (!process.argv.includes('--check')) writeFileSync(page, text);
else if (readFileSync(page, 'utf8') !== text)
  throw new Error(`${page} is stale. Run: npx tsx scripts/catalog.ts`);
