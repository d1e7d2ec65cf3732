import { css, html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { ref } from 'lit/directives/ref.js';
import type { Files } from '../../src/chat/files.js';
import { isImage } from '../../src/model/files.js';
import type { Attachment } from '../../src/wire/turn.js';
import type { GenuiElement } from '../base/genui-element.js';
import { token } from '../base/tokens.js';
import { icon } from './icons.js';
import { sheetNoteStrings, sheetStrings } from './sheet.strings.js';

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

/** The rows and columns that were read of each spreadsheet, and whatever was in doubt. */
export function sheetSummaries(host: GenuiElement, files: readonly Attachment[]): unknown {
  return files.flatMap(({ name: fileName, sheets = [] }) =>
    sheets.map(({ name, rowCount, headers, notes }) => {
      const title = [files.length > 1 && fileName, sheets.length > 1 && name].filter(Boolean).join(' · ');
      const size = [
        host.say(sheetStrings.sheetRows, { count: rowCount }),
        host.say(sheetStrings.sheetColumns, { count: headers.length }),
      ];
      return html`<div class="sheet" part="sheet">
        ${headers.length ? html`<p class="sheet-size">${[title, ...size].filter(Boolean).join(' · ')}: <bdi>${headers.join(', ')}</bdi></p>` : title}
        ${notes.map((note) => html`<p class="sheet-note">${host.say(sheetNoteStrings[`sheet_${note.type}`]!, note)}</p>`)}
      </div>`;
    }),
  );
}

export const fileStyles = css`
  .sheet {
    flex-basis: 100%;
    min-width: 0;
    padding-inline: 6px;
    color: ${token('text-muted')};
    font-size: 0.75em;
    line-height: 1.4;
  }
  .sheet p {
    margin: 0;
  }
  .sheet-size {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
  .sheet-note {
    color: ${token('warning')};
  }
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
