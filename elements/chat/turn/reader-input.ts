import { snapshotFormat, viewKey, type Snapshot } from '../../../src/answer/snapshot.js';
import type { PageTurn, PageVersion, SavedInput } from '../../../src/chat/state/conversation.js';
import { walkBlocks } from '../../../src/resolve/resolved.js';
import type { GenuiStream } from '../../stream/stream.js';

export const snapshotOf = (
  { actions }: PageTurn,
  { events = [], results = [], views = {}, values }: PageVersion,
): Snapshot => ({
  genui_snapshot: snapshotFormat,
  events: [...events, ...results],
  views,
  actions,
  ...(values && { values }),
});

/** The members of `now` that differ from those of `before`. Nothing if there are none. */
function difference(
  now: Record<string, unknown> = {},
  before: Record<string, unknown> = {},
): Record<string, unknown> | undefined {
  const changed = Object.entries(now).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]),
  );
  return changed.length ? Object.fromEntries(changed) : undefined;
}

const byPath = (views: Snapshot['views']): Snapshot['views'] =>
  Object.fromEntries(Object.entries(views).filter(([key]) => /^\d/.test(key)));

/** What the reader has done in `stream` since `before`, and the new state of all of it. */
export function inputSince(
  stream: GenuiStream,
  before: SavedInput,
): { change: SavedInput | undefined; now: SavedInput } {
  const { views = {}, values, actions }: SavedInput = stream.readerInput() ?? {};
  const now = { views: byPath(views), values, actions, results: [...(stream.life?.results ?? [])] };
  const results = now.results.slice(before.results?.length);
  const change = {
    views: difference(now.views, before.views),
    values: difference(values, before.values),
    actions: difference(actions, before.actions),
    results: results.length ? results : undefined,
  };
  return { change: Object.values(change).some(Boolean) ? change : undefined, now };
}

/** What was typed in `stream`, under names that another version of its answer can find. */
export function carriedViews(stream: GenuiStream): Snapshot['views'] {
  const { views = {} } = stream.readerInput() ?? {};
  const blocks = [...walkBlocks(stream.life?.answer.blocks() ?? [])].filter(([, path]) => path in views);
  return Object.fromEntries(blocks.map(([block, path]) => [viewKey(block, path), views[path]]));
}
