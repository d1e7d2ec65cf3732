import type { Registry } from '../../../registry/registry.js';
import type { Answer, AnswerOptions } from '../../answer/answer.js';
import { readAnswer } from '../../answer/read-answer.js';
import { asSnapshot } from '../../answer/snapshot.js';
import { isObject, parseJson, printJson, type Json } from '../../parse/json.js';
import { parseExact } from '../../parse/parser.js';
import { isEnvelope } from '../../resolve/envelope.js';
import type { WireEvent } from '../../wire/events.js';
import { readSource } from '../../wire/read-source.js';
import { guessLayout, isWire, lineKind, type Layout } from './layout.js';

/** The text of one answer, and the line on which it starts. */
export interface Saved {
  text: string;
  line: number;
}

export interface SplitOptions {
  registry: Registry;
  /** By default it is guessed from the first lines. */
  layout?: Layout | undefined;
  /** Told of a guess that could as well have gone the other way. */
  onDoubt?(layout: Layout): void;
}

const sampleLines = 1000;
const sampleLength = 1024 * 1024;

/** Lines with any kind of ending. One that is longer than `maxLength` is cut just past it, to bound memory. */
export async function* linesOf(chunks: AsyncIterable<string>, maxLength: number): AsyncGenerator<string> {
  let line = '';
  let afterReturn = false;
  for await (const chunk of chunks) {
    const pieces = chunk.slice(afterReturn && chunk[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = chunk.endsWith('\r');
    for (const [index, piece] of pieces.entries()) {
      if (line.length <= maxLength) line += piece;
      if (index === pieces.length - 1) break;
      // Files that were joined keep their byte-order marks.
      yield line.replace(/^\uFEFF/, '');
      line = '';
    }
  }
  if (line) yield line.replace(/^\uFEFF/, '');
}

/** Tells whether `line` opens the next answer, given the text of the present one and its last line. */
type Boundary = (line: string, last: string, text: string) => boolean;

const boundaries: Record<Layout | 'wire', Boundary> = {
  log: () => true,
  answer: () => false,
  wire: (_, last) => /^data:.*"end"/.test(last) && Object(parseJson(last.slice(5))).type === 'end',
};

/** Cuts a file's lines into answers. It holds one answer at a time. */
export async function* savedAnswers(
  lines: AsyncGenerator<string>,
  { registry, layout, onDoubt }: SplitOptions,
): AsyncGenerator<Saved> {
  const head: string[] = [];
  const sample: string[] = [];
  let ended = false;
  for (let length = 0; sample.length < sampleLines && (length < sampleLength || sample.length < 2);) {
    const next = await lines.next();
    if ((ended = !!next.done)) break;
    head.push(next.value);
    length += next.value.length;
    if (next.value.trim()) sample.push(next.value);
  }

  const guess = layout ? { layout, doubtful: false } : guessLayout(sample, ended, registry);
  if (guess.doubtful) onDoubt?.(guess.layout);
  // Several pretty-printed answers in a row, as jq writes them.
  const nextDocument: Boundary = (line, last, text) =>
    /^[{[]\s*$/.test(line) && /^[}\]]\s*$/.test(last) && lineKind(text, registry) === 'answer';
  const opensAnswer = isWire(sample[0] ?? '')
    ? boundaries.wire
    : !layout && guess.layout === 'answer'
      ? nextDocument
      : boundaries[guess.layout];

  let saved: Saved | undefined;
  let last = '';
  let number = 0;
  for (const source of [head, lines]) {
    for await (const line of source) {
      number++;
      const blank = !line.trim();
      if (!blank && (!saved || opensAnswer(line, last, saved.text))) {
        if (saved) yield* splitArray(saved);
        saved = { text: line, line: number };
        // The events around the content of a wire stream make it several times as long.
      } else if (saved && saved.text.length <= 16 * registry.policy.maxLength) saved.text += `\n${line}`;
      if (!blank) last = line;
    }
  }
  if (saved) yield* splitArray(saved);
}

/** The answers in a JSON array of them, or else `saved` itself. */
function splitArray(saved: Saved): Saved[] {
  const list = /^\s*\[\s*[{["]/.test(saved.text) ? parseExact(saved.text) : undefined;
  const isAnswer = (item: Json): boolean =>
    isEnvelope(item) ||
    (isObject(item)
      ? 'genui_snapshot' in item
      : typeof item === 'string' && /"(blocks|component)"/.test(item));
  if (!Array.isArray(list) || !list.some(isAnswer)) return [saved];
  return list.map((item) => ({ text: printJson(item), line: saved.line }));
}

async function eventsOf(wire: string): Promise<WireEvent[]> {
  const events: WireEvent[] = [];
  await readSource(new Response(wire), (event) => void (event.type === 'heartbeat' || events.push(event)));
  return events;
}

/** Reads an answer's JSON, a snapshot or a wire stream. A log may hold any of them as one JSON string. */
export async function readSaved(saved: string, options: AnswerOptions): Promise<Answer> {
  const quoted = /^\s*"/.test(saved) && parseJson(saved);
  const text = typeof quoted === 'string' ? quoted : saved.trimEnd();
  if (isWire(text)) return readAnswer(await eventsOf(text), options);
  const { events, values, replies, time_zone: timeZone = options.timeZone } = asSnapshot(text) ?? {};
  return readAnswer(events ?? text, { ...options, values, replies, timeZone });
}
