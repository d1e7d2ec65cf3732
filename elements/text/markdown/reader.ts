import { tag } from '../patch.js';
import { pieceLength } from '../prose.js';
import { Container, indentOf, listMarker, outdent } from './containers.js';
import { Code, Paragraph } from './leaves.js';
import type { Links } from './links.js';
import { columnsOf, Table } from './table.js';

/** Quotes and lists nested deeper than this are text. */
const maxDepth = 10;
/** A line whose kind is not clear from this many characters waits for its end. */
const lookahead = 256;

const marksOnly = /^[\s\d>#*_+=~`|:.)[\]x-]*$/i;
// A fence, a table row or a link definition.
const needsWholeLine = /^[\s\d>*+.)-]*(?:```|~~~|\||\[[^\]]*(?:\]?$|\]:))/;

const isRule = (text: string): boolean => /^(?:-{3,}|\*{3,}|_{3,})$/.test(text.replace(/\s/g, ''));

/**
 * Reads the blocks of a Markdown text as it arrives, each character once. A line is held back until its kind
 * is certain, so nothing is ever taken back and the result does not depend on the chunks.
 */
export class Reader {
  readonly root = tag('');
  readonly #containers = [new Container(this.root)];
  #leaf: Paragraph | Code | Table | undefined;
  #held = '';
  /** The current line has been started, and the rest of it belongs to `#leaf`. */
  #flowing = false;

  constructor(readonly links: Links) {}

  push(text: string): void {
    const lines = text.replaceAll('\r', '').split('\n');
    const last = lines.pop()!;
    for (const line of lines) this.#take(line, true);
    if (last) this.#take(last, false);
    if (this.#leaf instanceof Paragraph) this.#leaf.draw(true);
  }

  end(): void {
    this.#take('', true);
    this.#closeLeaf();
  }

  #take(text: string, ends: boolean): void {
    if (this.#flowing) (this.#leaf as Paragraph | Code).append(text);
    else {
      const waiting = this.#held.length > lookahead;
      this.#held += text;
      if (!ends && (waiting || !this.#isCertain(this.#held.slice(0, lookahead)))) return;
      this.#startLine(this.#held);
      this.#held = '';
    }
    this.#flowing = !ends;
    if (ends && this.#leaf instanceof Paragraph && this.#leaf.node.name !== 'p') this.#closeLeaf();
  }

  #isCertain(start: string): boolean {
    return !(this.#leaf instanceof Table || marksOnly.test(start) || needsWholeLine.test(start));
  }

  #closeLeaf(): void {
    if (this.#leaf instanceof Paragraph) this.#leaf.draw(false);
    this.#leaf = undefined;
  }

  /** Closes all but the first `depth` containers, and returns the innermost that is left. */
  #closeTo(depth: number): Container {
    this.#closeLeaf();
    this.#containers.length = depth;
    return this.#containers.at(-1)!;
  }

  #startLine(line: string): void {
    let depth = 1;
    for (let inner; (inner = this.#containers[depth]?.enter(line)) !== undefined; depth++) line = inner;
    const leaf = depth === this.#containers.length ? this.#leaf : undefined;
    if (leaf instanceof Code && (leaf.fence || !line.trim() || indentOf(line) > 3)) {
      if (leaf.endsAt(line) && indentOf(line) < leaf.indent + 4) this.#closeLeaf();
      else leaf.startLine(outdent(line, leaf.indent));
    } else if (!(leaf instanceof Paragraph && this.#underline(leaf, line))) {
      this.#startLeaf(...this.#openContainers(line, depth));
    }
  }

  #openContainers(line: string, depth: number): [rest: string, depth: number] {
    for (; depth <= maxDepth && indentOf(line) < 4; depth++) {
      const text = outdent(line, 3);
      const marker = listMarker.exec(text);
      if (text[0] === '>') {
        this.#containers[depth] = this.#closeTo(depth).addQuote();
        line = outdent(text.slice(1), 1);
      } else if (marker && !isRule(text)) {
        const rest = text.slice(marker[0].length);
        // Inside a paragraph, "1986. A good year" is a sentence that wrapped.
        const inParagraph = this.#leaf instanceof Paragraph && depth === this.#containers.length;
        if (inParagraph && (!rest.trim() || Number(marker[1]) > 99)) break;
        const gap = rest.trim() && rest[0] === ' ' && indentOf(rest) < 5 ? indentOf(rest) : 1;
        this.#containers[depth] = this.#closeTo(depth).addItem(
          marker,
          indentOf(line) + marker[0].length + gap,
        );
        line = rest[0] === '\t' ? rest.slice(1) : outdent(rest, gap);
      } else break;
    }
    return [line, depth];
  }

  /** A line under a paragraph may make it a heading, or make its last line the header of a table. */
  #underline(paragraph: Paragraph, line: string): boolean {
    const { source, node } = paragraph;
    if (/^ {0,3}(?:=+|-{2,})\s*$/.test(line) && !node.attributes.class) {
      node.name = line.includes('=') ? 'h1' : 'h2';
      this.#closeLeaf();
      return true;
    }
    if (!/^[\s|:-]+$/.test(line)) return false;
    const headerAt = source.lastIndexOf('\n') + 1;
    const columns = columnsOf(source.slice(headerAt), line);
    if (!columns) return false;
    paragraph.source = source.slice(0, headerAt);
    this.#closeLeaf();
    // With no line left, the paragraph's own node becomes the table.
    const frame = headerAt ? tag('') : node;
    if (headerAt) this.#containers.at(-1)!.add(frame);
    this.#leaf = new Table(frame, source.slice(headerAt), columns, this.links);
    return true;
  }

  #startLeaf(line: string, depth: number): void {
    const leaf = this.#leaf;
    const text = line.trimStart();
    if (!text) return void this.#closeTo(depth);
    const indent = indentOf(line);
    const [, fence] = /^(`{3,}(?=[^`]*$)|~{3,})/.exec(text) ?? [];
    const [, hashes] = /^(#{1,6})(?:\s|$)/.exec(text) ?? [];

    if (indent > 3) {
      if (leaf instanceof Paragraph) leaf.append(`\n${text}`);
      else this.#startCode(new Code(), depth).startLine(outdent(line, 4));
    } else if (fence) this.#startCode(new Code(fence, indent), depth);
    else if (hashes) this.#startParagraph(`h${hashes.length}`, depth).append(text.slice(hashes.length));
    else if (isRule(text)) this.#closeTo(depth).add(tag('hr'));
    else if (leaf instanceof Paragraph) leaf.append(`\n${text}`);
    else if (leaf instanceof Table && depth === this.#containers.length && text.includes('|'))
      leaf.addRow(text);
    else if (text.length < pieceLength && this.links.define(text.trimEnd())) this.#closeTo(depth);
    else {
      const { name, children } = this.#containers[depth - 1]!.node;
      const task = name === 'li' && !children.length && /^\[([ x])\] /i.exec(text);
      const paragraph = this.#startParagraph('p', depth);
      if (task) {
        const checked = task[1] === ' ' ? undefined : { checked: '' };
        paragraph.checkbox = tag('input', [], { type: 'checkbox', disabled: '', ...checked });
      }
      paragraph.append(task ? text.slice(4) : text);
    }
  }

  #startCode(code: Code, depth: number): Code {
    this.#closeTo(depth).add(code.node);
    return (this.#leaf = code);
  }

  #startParagraph(name: string, depth: number): Paragraph {
    const container = this.#closeTo(depth);
    return (this.#leaf = new Paragraph(name, this.links, (node) => container.add(node)));
  }
}
