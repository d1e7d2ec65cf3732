import { deep, deepAll, frames, visibleText } from './dom.js';

export const expr = (source) => ({ expr: source });
export const bar = (...actions) => ({ type: 'action_bar', actions });
export const shows = (source, more = {}) => ({ type: 'text_block', ...more, text: expr(source) });
export const field = (name, kind, more = {}) => ({ name, label: name, kind, ...more });
export const controls = (...fields) => ({ type: 'controls', fields });
export const input = (root, name) => deep(root, `[name="field-${name}"]`);
export const errorsOf = (root) => deepAll(root, '[part=error]').map(visibleText);

export async function settle(stream) {
  await stream.updateComplete;
  await Promise.all(deepAll(stream, '*').map((element) => element.updateComplete));
  await frames();
}

/** Sets a field as a reader would, and leaves it. */
export async function enter(stream, name, value) {
  await settle(stream);
  const control = input(stream, name);
  if (control.type === 'radio') deep(stream, `[name="field-${name}"][value="${value}"]`).click();
  else {
    control.value = value;
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
  }
  await settle(stream);
}

/** Clicks the row of a table that shows `text`. */
export async function pick(stream, text) {
  await settle(stream);
  const row = deepAll(stream, 'tbody tr').find((one) => visibleText(one).includes(text));
  row.querySelector('.pick').click();
  await settle(stream);
}

/** A back end that runs each key once. `fate` decides what becomes of the next run: `lost`, or `held` on the way. */
export function backEnd(verdict = {}) {
  const records = new Map();
  const run = ({ key, params, open }) => {
    if (!records.has(key))
      records.set(key, { status: 'done', message: `Run ${server.runs.push(params)}.`, sent: open && params });
    return records.get(key);
  };
  const server = {
    runs: [],
    requests: [],
    fate: undefined,
    /** While true, no check is answered. */
    down: false,
    deliver: () => {},
    async fetch(_, init) {
      const body = JSON.parse(init.body);
      server.requests.push(body);
      if (body.op === 'check_actions') {
        if (server.down) throw new TypeError('Failed to fetch');
        return Response.json({
          verdicts: body.actions.map(({ key }) => records.get(key) ?? { status: 'allowed', ...verdict }),
        });
      }
      const { fate } = server;
      server.fate = undefined;
      if (fate === 'held') server.deliver = () => run(body);
      else run(body);
      return fate ? new Response('Bad gateway', { status: 502 }) : Response.json(run(body));
    },
  };
  return server;
}
