import { asSnapshot, snapshotFormat } from '../../src/answer/snapshot.js';
import type { ReplyOf } from '../../src/wire/operations.js';
import { request } from '../base/request.js';
import { visitorId } from '../shared/visitor.js';
import type { ConnectedElement } from './connected-element.js';
import { savedStrings } from './saved.strings.js';

interface StreamProperties {
  value: string | object | null | undefined;
  holdActions: boolean | undefined;
  answeredAt: number | null | undefined;
}

/** What each stream last asked for, and as whom. */
const requested = new WeakMap<object, string>();

/** Only its owner's server actions go live, and only for as long as the server remembers whether they ran. */
export function savedProperties(snapshot: object, isOwn: boolean): StreamProperties {
  const start = asSnapshot(snapshot)?.events.find((event) => event.type === 'start');
  return { value: snapshot, holdActions: !isOwn, answeredAt: start?.at };
}

async function read(stream: ConnectedElement, id: string): Promise<Partial<StreamProperties>> {
  const { environment } = stream;
  const body = { op: 'read_saved_answer', id, visitor: visitorId(false) };
  let phrase = savedStrings.savedNotLoaded;
  try {
    const response = await request(environment.endpoint!, environment, body);
    const reply = response.ok ? ((await response.json()) as ReplyOf<'read_saved_answer'>) : undefined;
    if (reply && !reply.missing) return savedProperties(reply.snapshot, reply.own);
    if (reply) phrase = savedStrings.savedMissing;
    if (response.status === 401) phrase = savedStrings.savedSignedOut;
  } catch {
    // `phrase` already says so.
  }
  return {
    value: { genui_snapshot: snapshotFormat, events: [{ type: 'error', message: stream.say(phrase) }] },
  };
}

/** Gives `stream` the answer that its `saved` names, unless it has asked for that with the same credentials. */
export function showSaved(stream: ConnectedElement & StreamProperties & { saved?: string | null }): void {
  const { saved } = stream;
  const { endpoint, headers, credentials } = stream.environment;
  const key = JSON.stringify([
    saved,
    endpoint,
    credentials,
    headers instanceof Headers ? [...headers] : headers,
  ]);
  if (requested.get(stream) === key) return;
  requested.set(stream, key);
  stream.value = undefined;
  if (saved && !endpoint) console.error('genui-elements: a saved answer needs an endpoint attribute.');
  else if (saved)
    stream.waitFor(
      read(stream, saved).then(
        (properties) => requested.get(stream) === key && Object.assign(stream, properties),
      ),
    );
}
