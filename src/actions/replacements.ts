import type { Done } from '../wire/action-protocol.js';
import type { EventOf } from '../wire/events.js';

/** A result's blocks as events. The first with no id takes the place of the action's own block, or else is added. */
export function replacementEvents(
  replace: Done['replace'],
  actionId: string,
  blockId: string | undefined,
): EventOf<'block'>[] {
  const replacements = [replace ?? []].flat().filter((one) => one?.block);
  const own = replacements.findIndex(({ id }) => id == null);
  return replacements.map(({ id, block }, at) => ({
    type: 'block',
    id: String(id ?? (at === own ? blockId : undefined) ?? `result-${actionId}${at ? `-${at}` : ''}`),
    block,
  }));
}
