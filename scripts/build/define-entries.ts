import { readdirSync, readFileSync } from 'node:fs';
import type { Described } from './describe-elements.js';

const folderOf = ({ tagName }: Described): string => tagName.replace('genui-', '');

/** `element`, then every element that its code draws. */
function withParts(element: Described, described: Described[], found = new Set<Described>()): Set<Described> {
  found.add(element);
  const folder = `elements/${folderOf(element)}`;
  const code = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8').replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, ''))
    .join('');
  for (const part of described) {
    if (!found.has(part) && new RegExp(`(<|createElement\\(')${part.tagName}[\\s>']`).test(code))
      withParts(part, described, found);
  }
  return found;
}

/** `genui-elements/define/table` and the like, by path: each registers one element and those that it draws. */
export function defineEntries(described: Described[]): Record<string, string> {
  const files = described.flatMap((element) => {
    const parts = [...withParts(element, described)];
    const pathOf = (part: Described): string => `../elements/${folderOf(part)}/${folderOf(part)}.js`;
    const exported = `export { ${element.name} } from '${pathOf(element)}';\n`;
    const imports = parts.map((part) => `import { ${part.name} } from '${pathOf(part)}';\n`).join('');
    const call = `register(${parts.map(({ name }) => name).join(', ')});\n`;
    return [
      [`define/${folderOf(element)}.d.ts`, exported],
      [
        `define/${folderOf(element)}.js`,
        `import { register } from '../elements/core/register.js';\n${imports}${exported}${call}`,
      ],
    ];
  });
  return Object.fromEntries(files) as Record<string, string>;
}
