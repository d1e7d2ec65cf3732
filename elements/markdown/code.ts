import { Lazy } from '../../registry/lazy.js';
import type { GenuiElement } from '../base/genui-element.js';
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
export function codeBlock(host: GenuiElement, source: string, info = ''): Tag {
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
