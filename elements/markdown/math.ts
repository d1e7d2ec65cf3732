import { css, unsafeCSS } from 'lit';
import Temml from 'temml';
import type { Formula } from './parse/tex.js';
import { temmlCss } from './temml.generated.js';

// Its types describe a CommonJS module, but this is the ES one.
const temml = Temml as unknown as typeof Temml.default;

const mathStyles = css`
  .math math {
    font-family:
      'Latin Modern Math', 'STIX Two Math', 'Cambria Math', 'Noto Sans Math', 'DejaVu Math TeX Gyre', math;
    white-space: normal;
  }
  .math math > mrow {
    padding: 0;
  }
  .math.display {
    display: block;
    margin: 0.25em 0;
    padding: 0.375em 0;
    overflow: auto hidden;
    scrollbar-width: thin;
  }
  .math.display > math {
    width: max-content;
    min-width: 100%;
  }
`;

export const styles = [unsafeCSS(temmlCss), mathStyles];

/** A node of the tree that Temml makes before any DOM. */
interface MathNode {
  attributes?: Record<string, string>;
  style?: Record<string, string>;
  children?: MathNode[];
  toNode(): Node;
}

/** A strict CSP refuses the few `style` attributes that Temml writes, but not the same styles as properties. */
function moveStyles({ attributes, style, children = [] }: MathNode): void {
  const [name, value] = attributes?.style?.split(/[:;]/) ?? [];
  if (name && value) style![name] = value;
  delete attributes?.style;
  children.forEach(moveStyles);
}

const commandOrWord =
  /\\(?:begin|end|text[a-z]*|math[a-z]+|operatorname|[a-z]*color[a-z]*|[mfh]box|tag|label|ce|pu)\*?\{[^{}]*\}(?:\{[lcr| ]+\})?|\\[a-z]+|\\.|([a-z]{4,})|%/gi;

/** TeX would set `income` as a product of six letters, and drop the rest of the line after `50%`. */
const asMeant = (tex: string): string =>
  tex.replace(commandOrWord, (found, word?: string) =>
    word ? `{\\mathrm{${word}}}` : found.replace(/(?<!\\)%/g, '\\%'),
  );

function treeOf({ tex, display }: Formula): MathNode {
  // Untrusted, it makes no link, image or class. The limits bound a box's size and a macro's expansion.
  const limits = { trust: false, maxSize: [20, 200] as [number, number], maxExpand: 200 };
  const options = {
    displayMode: display,
    wrap: display ? 'none' : 'tex',
    throwOnError: true,
    ...limits,
  } as const;
  return temml.__renderToMathMLTree(asMeant(tex), options) as MathNode;
}

/** The formula as MathML, unless its TeX is at fault. */
export function typeset(formula: Formula): Node | undefined {
  try {
    const tree = treeOf(formula);
    moveStyles(tree);
    return tree.toNode();
  } catch {
    return undefined;
  }
}

/** The formula as plain text: its symbols if they stand in one line, and else its TeX. */
export const formulaText = (formula: Formula): string =>
  (!/[\^_{]/.test(formula.tex) && formula.tex.includes('\\') && typeset(formula)?.textContent) || formula.tex;
