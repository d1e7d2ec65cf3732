import { createMermaid, type InitializeConfig } from '@mermaid-js/mermaid-base';

/** A picture shrinks this far to fit its page, and then scrolls. */
export const minScale = 0.72;

const mermaid = createMermaid();

const registered = mermaid.registerPlugins([
  { id: 'flowchart', loader: () => import('@mermaid-js/diagram-flowchart') },
  { id: 'sequence', loader: () => import('@mermaid-js/diagram-sequence') },
  { id: 'state', loader: () => import('@mermaid-js/diagram-state') },
  { id: 'er', loader: () => import('@mermaid-js/diagram-er') },
  { id: 'class', loader: () => import('@mermaid-js/diagram-class') },
]);

const spacing = { nodeSpacing: 24, rankSpacing: 40 };

/** The sizes that decide the layout. The colours are CSS variables, in the styles. */
const look = {
  theme: 'redux',
  themeVariables: { fontSize: '13px', strokeWidth: 1, radius: 8, arrowheadLength: 7, arrowheadWidth: 7 },
  flowchart: { ...spacing, minNodeWidth: 48, wrappingWidth: 150, padding: 12, diagramPadding: 2 },
  state: { ...spacing, minNodeWidth: 48 },
  er: { nodeSpacing: 40, rankSpacing: 96, diagramPadding: 2 },
  class: { hideEmptyMembersBox: true },
  sequence: {
    mirrorActors: false,
    wrap: true,
    width: 110,
    height: 36,
    actorMargin: 48,
    boxMargin: 14,
    diagramMarginX: 12,
  },
} satisfies InitializeConfig;

const config: InitializeConfig = {
  ...look,
  securityLevel: 'stricter',
  // A diagram's own settings may not change these.
  secure: [...Object.keys(look), 'fontFamily', 'fontSize', 'look', 'darkMode'],
  // Layout takes time that grows faster than the diagram.
  limits: { maxSourceLength: 20_000, maxNodes: 150, maxEdges: 200, maxDepth: 8 },
};

export interface Rendered {
  svg: string;
  width: number;
}

/** Mermaid's text as SVG markup, in the font of `host` and for its width. It rejects if the text cannot be drawn. */
export async function renderDiagram(source: string, host: HTMLElement): Promise<Rendered> {
  await registered;
  const { fontFamily } = getComputedStyle(host);
  // A host with no width is in a closed tab.
  const availableWidth = ((host.clientWidth || innerWidth) - 34) / minScale;
  const options = { config: { ...config, fontFamily }, availableWidth };
  await mermaid.prepare(source, options);
  const given = mermaid.renderSync(source, options);
  if (given.width <= availableWidth) return given;
  // Mermaid stands a wide chain upright by itself. A wide tree, such as an org chart, is narrower on its side.
  const turned = mermaid.renderSync(source.replace(/^( *(?:graph|flowchart) +)T[DB]\b/m, '$1LR'), options);
  return turned.width < given.width * 0.8 ? turned : given;
}
