// Runs in the page. A case takes a scale and gives the work to be timed. Frames grow with the input, as a model's do.
import { createRegistry } from '/cdn/genui.js';
import { blocks, mixed } from './inputs.js';

const framesAtUsualSize = 30;
const nextFrame = () => new Promise(requestAnimationFrame);
const nextTask = () => scheduler.postTask(() => {});
const json = JSON.stringify;
export const actions = { save: { description: 'Saves it.', params: { type: 'object' }, run() {} } };

export function add(tag, properties = {}) {
  return document
    .querySelector('main')
    .appendChild(Object.assign(document.createElement(tag), { actions }, properties));
}

async function* paced(text, scale, { size = 16, wait = nextFrame } = {}) {
  const perFrame = Math.ceil(text.length / (framesAtUsualSize * scale));
  for (let at = 0; at < text.length; at += perFrame) {
    yield text.slice(at, at + perFrame).match(new RegExp(`[^]{1,${size}}`, 'g'));
    await wait();
  }
}

const written = (answer, scale, options, properties) => async () => {
  const stream = add('genui-stream', properties);
  for await (const pieces of paced(json(answer), scale, options))
    pieces.forEach((piece) => stream.write(piece));
  await stream.end();
};

const asEvent = (event) => `data: ${json(event)}\n\n`;

function response(answer, scale, wire, options) {
  const body = new ReadableStream({
    async start(controller) {
      for await (const pieces of paced(json(answer), scale, options))
        for (const delta of pieces) controller.enqueue(wire ? asEvent({ type: 'tool_input', delta }) : delta);
      if (wire) controller.enqueue(asEvent({ type: 'end' }));
      controller.close();
    },
  });
  return new Response(body.pipeThrough(new TextEncoderStream()));
}

const grown = (stepsOf) => (scale) => {
  const answer = mixed(10 * scale);
  return async () => {
    const stream = add('genui-stream', { streaming: true });
    for await (const value of stepsOf(answer, scale)) stream.value = value;
    stream.streaming = false;
    await stream.updateComplete;
  };
};

const whole = (value, properties) => () => add('genui-stream', { value, ...properties }).updateComplete;
const unfolded = { registry: createRegistry({ policy: { maxBlocks: Infinity } }) };

const salesOf = (count) =>
  Array.from({ length: count }, (_, at) => ({ depot: `Depot ${(at * 31) % 23}`, total: (at * 7919) % 1013 }));

const liveAnswer = {
  blocks: [
    { type: 'controls', fields: [{ name: 'least', label: 'At least', kind: 'number', default: 100 }] },
    { type: 'let', values: { shown: 'sales.filter(s => s.total >= least)' } },
    { type: 'stats', items: [{ label: 'Total', value: { expr: 'sum(shown, s => s.total)' } }] },
    { type: 'chart', chart_type: 'bar', data_ref: 'shown' },
    { type: 'table', data_ref: 'shown' },
  ],
};

/** Draws a live answer, changes its input, and returns its stream. */
export async function useLiveAnswer(rows, changes) {
  const stream = add('genui-stream', { value: liveAnswer, data: { sales: salesOf(rows) } });
  for (let least = 0; least <= changes; least++)
    await Object.assign(stream, { values: { least } }).updateComplete;
  return stream;
}

const until = async (find) => {
  while (!find()) await nextFrame();
  return find();
};

/** A chat whose server has `conversations`, takes pictures, and answers with `steps` lookups and as many sources. */
export async function useChat({ conversations = 0, pictures = 0, steps = 0 }) {
  const listed = Array.from({ length: conversations }, (_, at) => ({
    id: `c${at}`,
    title: `Question ${at}`,
    updated: 1e12 + at,
  }));
  const items = Array.from({ length: steps }, (_, at) => ({ title: `Page ${at}`, url: `/help/${at}` }));
  const lookups = items.flatMap(({ title }, at) =>
    ['running', 'done'].map((state) => ({ type: 'activity', id: `${at}`, label: title, state })),
  );
  const events = [
    ...lookups,
    { type: 'text', delta: 'So it is [1].' },
    { type: 'block', id: 's', block: { type: 'sources', items } },
    { type: 'end' },
  ];
  window.fetch = async (_, { body }) => {
    if (body instanceof File) return Response.json({ id: crypto.randomUUID(), name: body.name });
    if (JSON.parse(body).op)
      return Response.json({ owner: null, attachments: ['image/png'], conversations: listed });
    return new Response(events.map(asEvent).join(''));
  };
  const chat = add('genui-chat', { endpoint: '/chat', storage: 'none' });
  const find = (selector) => until(() => chat.shadowRoot?.querySelector(selector));
  if (conversations) {
    (await find('.history')).click();
    (await find('[part=conversation]'), await find('.history')).click();
  }
  const canvas = new OffscreenCanvas(800, 600);
  canvas.getContext('2d').fillRect(0, 0, 400, 300);
  const picture = new File([await canvas.convertToBlob()], 'photo.png');
  await find('[part=attach]');
  chat.session.tray.add(Array(pictures).fill(picture));
  await chat.session.tray.settled();
  await chat.session.send('Look', chat.session.tray.take());
  return chat;
}

export const cases = {
  'value, object: 10 blocks': (scale) => whole(mixed(10 * scale)),
  'value, text: 10 blocks': (scale) => whole(json(mixed(10 * scale))),
  'growing value, text: 10 blocks': grown(async function* (answer, scale) {
    let soFar = '';
    for await (const pieces of paced(json(answer), scale)) yield (soFar += pieces.join(''));
  }),
  'growing value, object: 10 blocks': grown(async function* ({ blocks: all }) {
    for (let count = 1; count <= all.length; count++, await nextFrame())
      yield { blocks: all.slice(0, count) };
  }),
  'write: 10 blocks': (scale) => written(mixed(10 * scale), scale),
  'write, one character at a time: 10 blocks': (scale) => written(mixed(10 * scale), scale, { size: 1 }),
  'consume, JSON: 10 blocks': (scale) => () =>
    add('genui-stream').consume(response(mixed(10 * scale), scale, false)),
  'consume, wire: 10 blocks': (scale) => () =>
    add('genui-stream').consume(response(mixed(10 * scale), scale, true)),
  'write with no frames, as in a background tab: 10 blocks': (scale) => {
    window.requestAnimationFrame = () => 1;
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    return written(mixed(10 * scale), scale, { wait: nextTask });
  },
  'write, folded after 100: 100 blocks': (scale) => written(mixed(100 * scale), scale),
  'write, all drawn: 100 blocks': (scale) => written(mixed(100 * scale), scale, {}, unfolded),
  'value, all drawn: 100 blocks': (scale) => whole(mixed(100 * scale), unfolded),
  'chat: 20 turns': (scale) => async () => {
    window.fetch = async () => response(mixed(3), 0.1, true);
    const chat = add('genui-chat', { endpoint: '/chat' });
    for (let turn = 0; turn < 20 * scale; turn++) await chat.send(`Question ${turn}`);
  },
  'chat: a history of 100': (scale) => () => useChat({ conversations: 100 * scale }),
  'chat: 2 pictures': (scale) => () => useChat({ pictures: 2 * scale }),
  'chat: 5 steps and sources': (scale) => () => useChat({ steps: 5 * scale }),
  'live answer, 5 changes: 5,000 rows': (scale) => () => useLiveAnswer(5000 * scale, 5),
  ...Object.fromEntries(
    Object.entries(blocks).map(([name, make]) => [
      name,
      (scale) => written({ blocks: [make(scale)] }, scale),
    ]),
  ),
};
