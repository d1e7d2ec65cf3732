import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { icons, type IconNode } from 'lucide';
import svgpath from 'svgpath';
import { lucideName } from '../../elements/shared/icons/icon-key.js';
import { iconNames } from './icon-names.js';

const arc = (rx: number, ry: number, dx: number, dy: number): string => `a${rx} ${ry} 0 0 1 ${dx} ${dy}`;

function pathOf([shape, attributes]: IconNode[number]): string {
  const numbers = Object.entries(attributes).map(([name, value]) => [name, Number(value)]);
  const {
    x = 0,
    y = 0,
    width = 0,
    height = 0,
    cx = 0,
    cy = 0,
    r,
    rx = r ?? 0,
    ry = rx,
  } = Object.fromEntries(numbers) as Record<string, number>;
  const { d, points, x1, y1, x2, y2 } = attributes;
  switch (shape) {
    case 'path':
      return `${d}`;
    case 'line':
      return `M${x1} ${y1} ${x2} ${y2}`;
    case 'polyline':
    case 'polygon':
      return `M${points}${shape === 'polygon' ? 'z' : ''}`;
    case 'circle':
    case 'ellipse':
      return `M${cx - rx} ${cy}${arc(rx, ry, 2 * rx, 0)}${arc(rx, ry, -2 * rx, 0)}`;
    case 'rect': {
      const [across, down] = [width - 2 * rx, height - 2 * ry];
      const corner = (dx: number, dy: number): string => (rx ? arc(rx, ry, dx * rx, dy * ry) : '');
      return `M${x + rx} ${y}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
    }
    default:
      throw new Error(`An icon has a <${shape}>, which cannot be made a path yet.`);
  }
}

/** One path, to a tenth of a unit. A dot is a line that is shorter than that, which round caps still draw. */
function outlineOf(node: IconNode): string {
  const whole = node.map((shape) => svgpath(pathOf(shape)).abs().toString()).join('');
  return svgpath(whole).rel().round(1).toString().replace(/\b0\./g, '.');
}

function nodeOf(name: string): IconNode {
  const node = icons[name.replace(/(?:^|-)(\w)/g, (_, first: string) => first.toUpperCase()) as 'Check'];
  if (!node) throw new Error(`Lucide has no icon "${name}".`);
  return node;
}

const licence = `/*!\n${readFileSync(createRequire(import.meta.url).resolve('lucide/LICENSE'), 'utf8')}*/\n`;

/** The source of a module that has the path of each common icon, under its names. */
export function iconModule(): string {
  const paths = Object.fromEntries(iconNames.map((names) => [names.join(' '), outlineOf(nodeOf(names[0]!))]));
  return `${licence}export const iconPaths: Record<string, string> = ${JSON.stringify(paths)};\n`;
}

/** The sources of one module of Lucide's icons for each first letter, and of their index, by path. */
export function rareIconModules(): Record<string, string> {
  const files: Record<string, Record<string, string>> = {};
  for (const [name, node] of Object.entries(icons)) {
    const key = lucideName(name);
    (files[key[0]!] ??= {})[key] = outlineOf(node);
  }
  const loaders = Object.keys(files).map(
    (letter) => `${letter}: () => import('./rare/icons-${letter}.generated.js')`,
  );
  const type = 'Record<string, () => Promise<{ default: Record<string, string> }>>';
  const modules = Object.entries(files).map(([letter, paths]) => [
    `rare/icons-${letter}`,
    `export default ${JSON.stringify(paths)} as Record<string, string>;\n`,
  ]);
  return {
    'rare-icons': `export const rareIcons: ${type} = {${loaders.join()}};\n`,
    ...Object.fromEntries(modules),
  };
}
