import { css, html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { ref } from 'lit/directives/ref.js';
import type { Files } from '../../src/chat/files.js';
import { isImage } from '../../src/model/files.js';
import type { Attachment } from '../../src/wire/turn.js';
import { token } from '../base/tokens.js';
import { icon } from './icons.js';

/** A file's picture or icon, and its name. Its size does not depend on whether the picture has loaded. */
export function fileChip({ id, name, type }: Attachment, files: Files): unknown {
  const draw = async (canvas: Element | undefined): Promise<void> => {
    const picture = canvas instanceof HTMLCanvasElement && (await files.thumbnails.get(id));
    if (picture) canvas.getContext('2d')!.drawImage(picture, 0, 0, canvas.width, canvas.height);
  };
  const preview = (): unknown =>
    keyed(id, html`<canvas width="192" height="192" ${ref((canvas) => void draw(canvas))}></canvas>`);
  return html`<span class="preview">${isImage(type) && id ? guard([id], preview) : icon('file')}</span>
    <bdi class="name">${name}</bdi>`;
}

export const fileStyles = css`
  .files {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .chip {
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: min(100%, 20em);
    padding: 4px;
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 1.2);
    background: none;
    color: inherit;
    font: inherit;
    font-size: 0.8125em;
  }
  button.chip {
    padding-inline-end: 12px;
    cursor: pointer;
  }
  .chip[aria-busy='true'] .preview {
    opacity: 0.4;
  }
  .chip .name {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .chip .quiet {
    font-size: inherit;
  }
  .preview {
    display: grid;
    flex: none;
    place-items: center;
    width: 40px;
    height: 40px;
    overflow: hidden;
    border-radius: calc(${token('radius')} * 0.8);
    background: ${token('surface-sunken')};
    font-size: 1.3em;
  }
  button .preview:has(canvas) {
    width: 72px;
    height: 72px;
  }
  canvas {
    width: 100%;
  }
`;
