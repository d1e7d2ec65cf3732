// Derives the page's list of blocks, and the exports of their classes, from registry/blocks/index.ts,
// their validators from their schemas, the styles of math from Temml's, and the icons from Lucide's.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { transform } from 'lightningcss';
import { builtInBlocks } from '../registry/blocks/index.js';
import type { BlockDefinition } from '../registry/definition.js';
import { blockValidatorsModule } from './build/block-validators.js';
import { iconModule, rareIconModules } from './build/icon-paths.js';
import { operationValidatorsModule } from './build/operation-validators.js';

/** Nearly every answer has these, so they come with the first script. Any other loads on first use. */
const inFirstScript = ['text_block', 'card', 'card_list', 'action_bar'];

const drawnBlocks = builtInBlocks.filter(({ tag }) => tag);

const folderOf = ({ tag }: BlockDefinition): string => tag!.replace('genui-', '');
const pathOf = (block: BlockDefinition): string => `./${folderOf(block)}/${folderOf(block)}.js`;
const classOf = ({ tag }: BlockDefinition): string =>
  tag!.replace(/(?:^|-)(\w)/g, (_, first: string) => first.toUpperCase());

/** Enough to reserve a block's slot, to recognise it in broken JSON, and to give its element properties. */
function outlineOf({ kind, aliases, height, flows, schema }: BlockDefinition): object {
  const fields = Object.entries(schema.properties ?? {}).map(([name, { type, role }]) => [
    name,
    {
      type: type === 'string' || Array.isArray(type) ? undefined : type,
      role: role === 'blocks' ? role : undefined,
    },
  ]);
  const properties = Object.fromEntries(fields) as object;
  return { kind, aliases, height, flows, schema: { properties, required: schema.required } };
}

const entryOf = (block: BlockDefinition): string =>
  inFirstScript.includes(block.kind)
    ? classOf(block)
    : `{ outline: ${JSON.stringify(outlineOf(block))}, load: () => import('${pathOf(block)}') }`;

const from = (block: BlockDefinition): string => `{ ${classOf(block)} } from '${pathOf(block)}';\n`;
const imports = drawnBlocks
  .filter(({ kind }) => inFirstScript.includes(kind))
  .map((block) => `import ${from(block)}`);

const write = (name: string, text: string): void =>
  writeFileSync(new URL(`../${name}.generated.ts`, import.meta.url), text);

write('elements/blocks/classes', drawnBlocks.map((block) => `export ${from(block)}`).join(''));
write(
  'elements/blocks/entries',
  `import type { BlockEntry } from './entry.js';\n${imports.join('')}\n` +
    `export const blockEntries: BlockEntry[] = [\n${drawnBlocks.map((block) => `  ${entryOf(block)},\n`).join('')}];\n`,
);

// Temml's own styles for the MathML that it makes, less what would load a font or a picture.
const temmlCss = readFileSync(
  createRequire(import.meta.url).resolve('temml/dist/Temml-Local.css'),
  'utf8',
).replace(/@font-face\s*\{[^}]*\}|^.*url\(".*$/gm, '');
const { code } = transform({ filename: 'temml.css', code: Buffer.from(temmlCss), minify: true });
write('elements/markdown/temml', `export const temmlCss = ${JSON.stringify(code.toString())};\n`);

write('elements/shared/icons/paths', iconModule());
mkdirSync(new URL('../elements/shared/icons/rare', import.meta.url), { recursive: true });
for (const [name, source] of Object.entries(rareIconModules()))
  write(`elements/shared/icons/${name}`, source);

write('registry/schema/validators', blockValidatorsModule());
write('src/server/http/validators', operationValidatorsModule());
