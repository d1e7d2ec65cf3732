import type { Described } from './describe-elements.js';

/** `genui-elements/define/table` and the like, by path: each registers one element and those that it draws. */
export function defineEntries(described: Described[]): Record<string, string> {
  const files = described.flatMap(({ name, tagName, module }) => {
    const from = `{ ${name} } from '${module.replace('dist/', '../')}';\n`;
    const path = `define/${tagName.replace('genui-', '')}`;
    const registration = `import { register } from '../elements/base/register.js';\nregister(${name});\n`;
    return [
      [`${path}.d.ts`, `export ${from}`],
      [`${path}.js`, `export ${from}import ${from}${registration}`],
    ];
  });
  return Object.fromEntries(files) as Record<string, string>;
}
