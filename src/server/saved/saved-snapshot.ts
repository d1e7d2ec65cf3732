import type { Snapshot } from '../../answer/snapshot.js';
import type { WireEvent } from '../../wire/events.js';
import { toConversationTurn } from '../conversations/conversation-turn.js';
import type { StoredTurn, StoredVersion } from '../conversations/records.js';
import type { SetCatalog } from '../data/catalog.js';
import type { Identity } from '../http/operation.js';
import type { Settings } from '../http/settings.js';
import type { SavedContent } from './saved-answers.js';

/** A copy of one answer that needs its conversation no more. Only the sets for which `goesAlong` is true keep their rows. */
export async function contentOf(
  turn: StoredTurn,
  version: StoredVersion,
  goesAlong: (set: string) => boolean,
  { store }: Settings,
): Promise<SavedContent> {
  const appSets = version.events.flatMap((event) =>
    event.type === 'data' && !goesAlong(event.name) ? event.name : [],
  );
  const events = version.events.filter((event) =>
    event.type === 'data' ? goesAlong(event.name) : event.type !== 'activity' && event.type !== 'approval',
  );
  const { answer } = await toConversationTurn(store, { ...turn, versions: [{ ...version, events }] });
  return { genui_saved: 1, snapshot: answer, appSets };
}

/** What the model wrote, and nothing that the owner typed, picked or pressed. */
function forViewer({ genui_snapshot, events }: Snapshot): Snapshot {
  const written = events
    .slice(0, events.findIndex(({ type }) => type === 'end') + 1)
    .map((event): WireEvent => {
      if (event.type === 'revise') return { type: 'revise', withdrawn: event.withdrawn };
      return event.type === 'start' ? { ...event, scope: undefined, edit: undefined } : event;
    });
  return { genui_snapshot, events: written, views: {}, actions: {} };
}

/** The answer as of now, with the app's sets as `catalog` gives them to whoever opens it. */
export async function openSaved<User extends Identity>(
  content: SavedContent,
  isOwn: boolean,
  catalog: SetCatalog<User>,
  { onError }: Settings,
): Promise<Snapshot> {
  const snapshot = isOwn ? content.snapshot : forViewer(content.snapshot);
  const sets: WireEvent[] = [];
  for (const name of content.appSets) {
    const set = await catalog
      .load(name)
      .catch((cause: unknown) => onError(new Error(`The data set "${name}" was not sent.`, { cause })));
    if (set) sets.push({ type: 'data', name, ...set.unpack() });
  }
  const events = snapshot.events.flatMap((event): WireEvent[] => {
    if (event.type !== 'start') return [event];
    const { id, render_contract_version, scope, edit, time_zone } = event;
    const stamp = { id, render_contract_version, scope, edit, time_zone, at: Date.now() };
    return [{ type: 'start', ...stamp }, ...sets];
  });
  return { ...snapshot, events };
}
