import { css, html } from 'lit';
import { addStyles } from '../base/add-styles.js';
import type { BlockElement } from '../base/block-element.js';
import { inline, inlineSyntax } from '../markdown/inline.js';

/** Each part has its dot before it. At the start of a line, that dot lies outside the box and is clipped. */
const segmentStyles = css`
  .segments {
    display: flex;
    flex-wrap: wrap;
    overflow-x: clip;
    column-gap: 0.9em;
  }
  .segments > * {
    position: relative;
    min-width: 0;
  }
  .segments .dot {
    position: absolute;
    inset-inline-start: -0.9em;
    width: 0.9em;
    text-align: center;
  }
  .focal .segments {
    justify-content: center;
  }
`;

/** A line such as "42 Mill Street · 8 am–6 pm", which wraps at its dots before it wraps anywhere else. */
export function segments(host: BlockElement, line: string): unknown {
  const parts = `${line}`.split(' · ', 13);
  if (parts.length < 2 || parts.length > 12 || inlineSyntax.test(line)) return inline(host, line);
  addStyles(host, segmentStyles);
  const drawn = parts.map(
    (part, at) => html`<span>${at ? html`<span class="dot"> · </span>` : ''}${part}</span>`,
  );
  return html`<span class="segments">${drawn}</span>`;
}
