import { parse, type ParsedLine } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import { patch, tag, type Child, type Tag } from './patch.js';

const coloured = /^(keyword|string|class|property|entity|comment)$/;

function lineTag({ tokens, annotations }: ParsedLine, end: string): Tag {
  const children: Child[] = [];
  for (const { type, value } of [...tokens, { type: 'break', value: end }]) {
    if (!annotations.length && coloured.test(type)) children.push(tag('span', [value], { class: type }));
    else if (typeof children.at(-1) === 'string') children[children.length - 1] += value;
    else if (value) children.push(value);
  }
  return tag('span', children, annotations[0] ? { class: annotations[0] } : {});
}

const drawn = new WeakMap<Element, { source: string; language: string; lines: Tag[] }>();

/** Fills `element` with `source` in colours. Code that has only grown keeps its finished lines. */
export function highlight(element: Element, source: string, language: string): void {
  const id = lang(language.toLowerCase());
  const config = languages.find((one) => one.id === id)?.config;
  if (!config) return patch(element, [source]);
  const before = drawn.get(element);
  const grown =
    before?.language === language &&
    source.startsWith(before.source) &&
    before.lines[0]?.drawn === element.firstChild;
  if (grown && source === before.source) return;
  const kept = grown ? before.lines.slice(0, -1) : [];
  const written = source.split('\n');
  const { lines: parsed } = parse(source, config);
  const lines = written.map((text, at) => {
    const end = at < written.length - 1 ? '\n' : '';
    return kept[at] ?? (parsed[at]?.value === text ? lineTag(parsed[at], end) : tag('span', [text + end]));
  });
  drawn.set(element, { source, language, lines });
  patch(element, lines);
}
