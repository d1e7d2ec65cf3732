import type { ReaderInput, Turn } from '../../wire/turn.js';
import { applyInput, type PageTurn, type PageVersion } from './conversation.js';

type IsArriving = (version: PageVersion) => boolean;

const inputOf = ({ views, values, results }: ReaderInput, { actions }: Turn): string =>
  JSON.stringify([views ?? {}, values ?? {}, results ?? [], actions]);

/** A version stays the same object, and so is not drawn again, unless the server has something else for it. */
function mergeTurn(local: PageTurn, remote: PageTurn, isArriving: IsArriving): PageTurn {
  const pairs = remote.versions.map(
    (theirs) => [theirs, local.versions.find(({ id }) => id === theirs.id)] as const,
  );
  for (const [theirs, ours] of pairs) {
    applyInput(remote, theirs, (theirs.unsaved = ours?.unsaved));
    // Another tab may have sent the same form first, with other values.
    if (ours) ours.message = theirs.message;
  }
  const versions = pairs.map(([theirs, ours]) => {
    if (!ours || isArriving(ours)) return ours ?? theirs;
    const sameAnswer =
      ours.state === 'whole' || (ours.state === theirs.state && ours.length === theirs.length);
    if (!sameAnswer || !ours.events) return theirs;
    const { views, values, results, rating } = theirs;
    ours.rating = rating;
    return inputOf(ours, local) === inputOf(theirs, remote) ? ours : { ...ours, views, values, results };
  });
  // A new version with the same message shows that the request did arrive.
  const unsent = local.versions.filter(
    ({ unsent, message }) => unsent && !pairs.some(([theirs, ours]) => !ours && theirs.message === message),
  );
  return Object.assign(local, remote, { versions: [...versions, ...unsent], unsent: false });
}

/** Joins the server's last turns to the page's. One that only the page has stays before the turn that followed it. */
export function mergeTurns(local: PageTurn[], remote: PageTurn[], isArriving: IsArriving): PageTurn[] {
  const ids = new Set(remote.map(({ id }) => id));
  const first = remote[0]?.index ?? 0;
  const isEarlier = ({ index, id }: PageTurn): boolean =>
    index !== undefined && index < first && !ids.has(id);
  // If there is a gap before `remote`, the earlier turns are fetched again when the reader scrolls to them.
  const hasNoGap = local.some((turn) => isEarlier(turn) && turn.index === first - 1);
  const earlier: PageTurn[] = [];
  const shared = new Map<string, { turn: PageTurn; before: PageTurn[] }>();
  const pageOnly: PageTurn[] = [];
  for (const turn of local) {
    if (ids.has(turn.id)) shared.set(turn.id, { turn, before: pageOnly.splice(0) });
    else if (isEarlier(turn)) earlier.push(...pageOnly.splice(0), ...(hasNoGap ? [turn] : []));
    else pageOnly.push(Object.assign(turn, { index: undefined }));
  }
  // If the two share no turn, the server began afresh after losing these.
  if (!shared.size && !earlier.length)
    earlier.push(...pageOnly.splice(0, pageOnly.findLastIndex(({ unsent }) => !unsent) + 1));
  const merged = remote.flatMap((theirs) => {
    const { turn, before = [] } = shared.get(theirs.id) ?? {};
    return [...before, turn ? mergeTurn(turn, theirs, isArriving) : theirs];
  });
  return [...earlier, ...merged, ...pageOnly];
}
