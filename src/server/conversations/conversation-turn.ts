import type { DataSet } from '../../../registry/definition.js';
import { snapshotFormat, type Snapshot } from '../../answer/snapshot.js';
import type { WireEvent } from '../../wire/events.js';
import {
  currentVersion,
  type Attachment,
  type Rating,
  type TurnOrigin,
  type Version,
} from '../../wire/turn.js';
import { readJson } from '../stores/json.js';
import type { Store } from '../stores/store.js';
import type { StoredEvent, StoredTurn } from './records.js';

/** A turn as the app's own code gets it. */
export interface ConversationTurn {
  /** The message's id. */
  id: string;
  at: number;
  /** `form` if a form wrote the message. `action` if an action's result asked for the turn, which then has none. */
  origin?: TurnOrigin;
  message: string;
  attachments: Attachment[];
  state: Version['state'];
  rating: Rating | undefined;
  comment: string | undefined;
  /** The version that the reader sees, for `<genui-stream>`'s `value`. */
  answer: Snapshot;
}

export async function toConversationTurn(store: Store, turn: StoredTurn): Promise<ConversationTurn> {
  const version = currentVersion(turn);
  const { message, attachments = [], state, rating, comment, results = [], views = {}, values } = version;
  const withRows = async (event: StoredEvent): Promise<WireEvent[]> => {
    if (!('key' in event)) return [event];
    const data = await readJson<DataSet>(store, event.key);
    return data ? [{ type: 'data', name: event.name, ...data }] : [];
  };
  const events = [...(await Promise.all(version.events.map(withRows))).flat(), ...results];
  const answer = {
    genui_snapshot: snapshotFormat,
    events,
    views,
    actions: turn.actions,
    ...(values && { values }),
  };
  const { id, at, origin } = turn;
  return { id, at, ...(origin && { origin }), message, attachments, state, rating, comment, answer };
}
