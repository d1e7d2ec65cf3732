// The same content in each library's own format, in the form that costs it least while showing rows as they come.
import type { Content } from './answers.js';

const json = JSON.stringify;
const lines = (messages: unknown[]): string => messages.map((message) => `${json(message)}\n`).join('');

/** The parts that this content has, in order, each made by the function of its name. */
function parts<Part>(
  content: Content,
  make: Record<'opening' | 'cards' | 'table' | 'closing', () => Part>,
): Part[] {
  const present = {
    opening: content.opening,
    cards: content.cards.length,
    table: true,
    closing: content.closing,
  };
  return (['opening', 'cards', 'table', 'closing'] as const).flatMap((name) =>
    present[name] ? [make[name]()] : [],
  );
}

const partNames = (content: Content): string[] =>
  parts(content, {
    opening: () => 'opening',
    cards: () => 'cards',
    table: () => 'table',
    closing: () => 'closing',
  });

export function genui(content: Content): string {
  if (content.markdown) return json({ blocks: [{ type: 'text_block', text: content.markdown }] });
  const { opening, cards, headers, rows, closing } = content;
  const blocks = parts<object>(content, {
    opening: () => ({ type: 'text_block', text: opening }),
    cards: () => ({ type: 'card_list', children: cards.map((card) => ({ type: 'card', ...card })) }),
    table: () => ({ type: 'table', headers, rows }),
    closing: () => ({ type: 'text_block', text: closing }),
  });
  return json({ blocks });
}

/** All of the structure in one message, then one data message for each paragraph, card and row. */
export function a2ui(content: Content): string {
  const message = (name: string, body: object): object => ({
    version: 'v0.9',
    [name]: { surfaceId: 's', ...body },
  });
  const set = (path: string, value: unknown): object => message('updateDataModel', { path, value });
  const text = (id: string, path: string, more = {}): object => ({
    id,
    component: 'Text',
    text: { path },
    ...more,
  });
  const components = parts(content, {
    opening: () => [text('opening', '/opening')],
    cards: () => [
      { id: 'cards', component: 'Column', children: { path: '/cards', componentId: 'card' } },
      { id: 'card', component: 'Card', child: 'inside' },
      { id: 'inside', component: 'Column', children: ['title', 'body'] },
      text('title', 'title', { variant: 'h3' }),
      text('body', 'body'),
    ],
    table: () => [{ id: 'table', component: 'Table', headers: content.headers, rows: { path: '/rows' } }],
    closing: () => [text('closing', '/closing')],
  });
  const data = parts(content, {
    opening: () => [set('/opening', content.opening)],
    cards: () => content.cards.map((card, index) => set(`/cards/${index}`, card)),
    table: () => content.rows.map((row, index) => set(`/rows/${index}`, row)),
    closing: () => [set('/closing', content.closing)],
  });
  const root = { id: 'root', component: 'Column', children: partNames(content) };
  return lines([
    message('createSurface', { catalogId: 'bench' }),
    message('updateComponents', { components: [root, ...components.flat()] }),
    ...data.flat(),
  ]);
}

/** One patch for each element and each row. */
export function jsonRender(content: Content): string {
  const add = (path: string, value: unknown): object => ({ op: 'add', path, value });
  const element = (id: string, type: string, props: object, children: string[] = []): object =>
    add(`/elements/${id}`, { type, props, children });
  const cardIds = content.cards.map((_, index) => `c${index}`);
  const patches = parts(content, {
    opening: () => [element('opening', 'Text', { text: content.opening })],
    cards: () => [
      element('cards', 'Stack', {}, cardIds),
      ...content.cards.map((card, index) => element(cardIds[index]!, 'Card', card)),
    ],
    table: () => [
      element('table', 'Table', { headers: content.headers, rows: [] }),
      ...content.rows.map((row, index) => add(`/elements/table/props/rows/${index}`, row)),
    ],
    closing: () => [element('closing', 'Text', { text: content.closing })],
  });
  return lines([add('/root', 'root'), element('root', 'Stack', {}, partNames(content)), ...patches.flat()]);
}

/** Rows inside the table's own statement. */
export function openui(content: Content): string {
  const statements = parts(content, {
    opening: () => [`opening = Text(${json(content.opening)})`],
    cards: () => [
      `cards = Stack([${content.cards.map((_, index) => `c${index}`)}])`,
      ...content.cards.map(({ title, body }, index) => `c${index} = Card(${json(title)},${json(body)})`),
    ],
    table: () => [`table = Table(${json(content.headers)},${json(content.rows)})`],
    closing: () => [`closing = Text(${json(content.closing)})`],
  });
  return `root = Stack([${partNames(content)}])\n${statements.flat().join('\n')}\n`;
}

export function adaptiveCards(content: Content): string {
  const text = (value: unknown, more = {}): object => ({ type: 'TextBlock', text: value, ...more });
  const body = parts<object[]>(content, {
    opening: () => [text(content.opening, { wrap: true })],
    cards: () =>
      content.cards.map((card) => ({
        type: 'Container',
        style: 'emphasis',
        items: [text(card.title, { weight: 'Bolder' }), text(card.body, { wrap: true })],
      })),
    table: () => [
      {
        type: 'Table',
        columns: content.headers.map(() => ({ width: 1 })),
        rows: [content.headers, ...content.rows].map((row) => ({
          type: 'TableRow',
          cells: row.map((cell) => ({ type: 'TableCell', items: [text(cell)] })),
        })),
      },
    ],
    closing: () => [text(content.closing, { wrap: true })],
  });
  return json({ type: 'AdaptiveCard', version: '1.5', body: body.flat() });
}
