import { Lazy } from '../../registry/lazy.js';
import type { GenuiElement } from '../base/genui-element.js';
import { requestDiagram } from '../diagram/request.js';
import { markdownStrings } from './markdown.strings.js';
import { patch, tag, type Tag } from './patch.js';

// If it fails to load, code has no colours.
const highlighter = /* @__PURE__ */ new Lazy(() => import('./highlight.js').catch(() => null));

const noticeTime = 2000;

/** Code, or one piece of long code. It is drawn in colours if it has a `language`. */
export function codePiece(source: string, language = ''): Tag {
  if (!language) return tag('code', [source]);
  const fill = (element: Element): void =>
    highlighter.value ? highlighter.value.highlight(element, source, language) : patch(element, [source]);
  return { ...tag('code', [source], { 'data-language': language }), fill };
}

/** `info` is what follows the opening fence: a language, and perhaps a file's name. */
function plainCodeBlock(host: GenuiElement, source: string, info: string): Tag {
  const language = /^(?!(text|txt|plain|plaintext)\b)[\w+#-]*/i.exec(info)?.[0];
  if (language) host.use(highlighter);
  const copy = { type: 'button', class: 'copy', part: 'copy', title: host.say(markdownStrings.codeCopy) };
  const bar = [
    tag('span', [info], { part: 'language' }),
    tag('span', [], { role: 'status' }),
    tag('button', [], copy),
  ];
  const code = tag('pre', [codePiece(source, language)], { tabindex: '0', part: 'code' });
  return tag('div', [tag('div', bar, { class: 'code-bar' }), code], { class: 'code', dir: 'ltr' });
}

function diagramFigure(host: GenuiElement, source: string, code: Tag): Tag {
  const show = requestDiagram(host, source);
  const fill = (figure: Element): void => show(figure, (holder) => patch(holder, [code]));
  return { ...tag('figure', [source], { style: 'margin: 0.75em 0 0' }), fill };
}

interface MermaidFence {
  host: GenuiElement;
  source: string;
  isClosed: boolean;
  code: Tag;
}

/** What each `mermaid` fence was made from. A long one is read in pieces, and is drawn when they are joined. */
export const mermaidFences = new WeakMap<Tag, MermaidFence>();

/** A diagram, or its code until the fence is closed: half a diagram would mislead. */
export function mermaidBlock(fence: MermaidFence): Tag {
  const { host, source, isClosed, code } = fence;
  const block = isClosed ? diagramFigure(host, source, code) : code;
  mermaidFences.set(block, fence);
  return block;
}

/** `raw` is the block as it was written, with its fences. */
export function codeBlock(host: GenuiElement, source: string, info: string | undefined, raw: string): Tag {
  const code = plainCodeBlock(host, source, info ?? '');
  if (!/^mermaid\b/i.test(info ?? '')) return code;
  return mermaidBlock({ host, source, isClosed: /\n *(```|~~~)/.test(raw), code });
}

/** Copies the code of the block whose `button` was pressed, and says so beside it. */
export async function copyCode(host: GenuiElement, button: Element): Promise<void> {
  const status = button.previousElementSibling!;
  try {
    await navigator.clipboard.writeText(button.parentElement!.nextElementSibling!.textContent);
    status.textContent = host.say(markdownStrings.codeCopied);
  } catch {
    status.textContent = host.say(markdownStrings.codeCopyFailed);
  }
  setTimeout(() => (status.textContent = ''), noticeTime);
}
