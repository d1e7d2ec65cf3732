import { css, unsafeCSS, type CSSResult } from 'lit';
import { token } from '../base/tokens.js';

const paper = token('surface-raised');
const mix = (color: CSSResult, percent: number): CSSResult =>
  unsafeCSS(`color-mix(in srgb,${color} ${percent}%,${paper})`);

export const diagramStyles = css`
  .diagram {
    border: 1px solid ${token('border')};
    border-radius: ${token('radius')};
    background: ${paper};
    --mermaid-background: ${paper};
    --mermaid-mainBkg: ${mix(token('accent'), 7)};
    --mermaid-primaryBorderColor: ${mix(token('accent'), 45)};
    --mermaid-lineColor: ${token('border-strong')};
    --mermaid-signalColor: ${token('border-strong')};
    --mermaid-actorLineColor: ${token('border')};
    --mermaid-clusterBkg: ${mix(token('border-strong'), 6)};
    --mermaid-clusterBorder: ${mix(token('border-strong'), 35)};
    --mermaid-edgeLabelBackground: ${paper};
    --mermaid-noteBkgColor: ${mix(token('warning'), 10)};
    --mermaid-noteBorderColor: ${mix(token('warning'), 40)};
    --mermaid-compositeTitleBackground: var(--mermaid-clusterBkg);
    --mermaid-altBackground: var(--mermaid-clusterBkg);
    --mermaid-activationBkgColor: ${mix(token('accent'), 20)};
    --mermaid-activationBorderColor: var(--mermaid-primaryBorderColor);
    --mermaid-labelBoxBorderColor: var(--mermaid-clusterBorder);
    --mermaid-labelBoxBkgColor: var(--mermaid-clusterBkg);
    --mermaid-rowOdd: ${paper};
    --mermaid-rowEven: ${paper};
  }
  .mermaid-flowchart rect:not([rx]) {
    rx: 7px;
  }
  /* The number of a message. */
  .mermaid-sequence .messages circle {
    fill: var(--mermaid-mainBkg);
    stroke: var(--mermaid-primaryBorderColor);
  }
  .diagram text {
    fill: currentColor;
  }
  .diagram .edgeLabel rect {
    stroke: none;
  }
  .diagram .edgeLabel text {
    fill: ${token('text-muted')};
  }
  .diagram-bar {
    display: flex;
    justify-content: end;
    padding: 4px 4px 0;
  }
  .diagram-scroller {
    padding: 0 16px 24px;
    overflow: auto;
    scrollbar-width: thin;
  }
  .diagram-picture {
    width: clamp(1em * var(--width) * var(--min-scale), 100%, 1em * var(--width));
    margin: auto;
    letter-spacing: normal;
  }
  /* The text's own rule for icons must not reach it. */
  .diagram-picture svg {
    display: block;
    width: 100%;
    height: auto;
    overflow: visible;
    stroke: none;
    stroke-width: 1;
  }
  .prose .diagram .code {
    border-start-start-radius: 0;
    border-start-end-radius: 0;
    margin: 0;
  }
  .diagram dialog {
    width: calc(100vw - 24px);
    max-width: none;
    height: calc(100dvh - 24px);
    max-height: none;
    padding: 0;
    border: 1px solid ${token('border')};
    border-radius: ${token('radius')};
    background: ${paper};
    color: inherit;
  }
  .diagram dialog[open] {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }
  .diagram dialog::backdrop {
    background: #0008;
  }
  dialog .diagram-scroller {
    display: flex;
  }
  dialog .diagram-picture {
    flex: none;
    width: clamp(1em * var(--width), 100%, 1.6em * var(--width));
  }
`;
