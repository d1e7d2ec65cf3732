import { currentVersion } from '../../wire/turn.js';
import { isShown, isUndelivered, writeOutcome, type Approval } from '../agent/approval.js';
import type { StoredTurn, StoredVersion } from '../conversations/records.js';
import { Refusal } from '../http/refusal.js';

/** An answer that ended by asking for approval, with the turn that holds it. */
export interface PausedAnswer {
  turn: StoredTurn;
  version: StoredVersion;
  approvals: Approval[];
}

function pausedIn(turn: StoredTurn | undefined): PausedAnswer | undefined {
  const version = turn?.versions.length ? currentVersion(turn) : undefined;
  return version?.approvals && { turn: turn!, version, approvals: version.approvals };
}

/**
 * Ends the wait of the answer before `turn`, as a new answer to `turn` begins. Only its first answer can bring
 * `decisions`, so a retry runs nothing again. Without them, whatever waits is not approved.
 */
export function endWait(
  before: StoredTurn | undefined,
  turn: StoredTurn,
  decisions: Record<string, boolean> | undefined,
): PausedAnswer | undefined {
  const [previous, own] = [pausedIn(before), pausedIn(turn)];
  // An agent elsewhere may also be waiting on the answer that is being retried.
  const paused =
    own?.approvals.some(isUndelivered) && !previous?.approvals.some(isUndelivered) ? own : previous;
  if (turn.versions.length) decisions = undefined;
  const asked = paused?.approvals.filter(isShown) ?? [];
  const isDecided = ({ id, state }: Approval): boolean =>
    state === 'waiting' && Object.hasOwn(decisions!, id);
  if (decisions && !(paused?.version.state === 'whole' && asked.length && asked.every(isDecided)))
    throw new Refusal(410, 'approval_closed');

  for (const approval of paused?.approvals ?? []) {
    if (approval.state === 'running') approval.state = 'unknown';
    else if (approval.state === 'waiting') {
      approval.approved = isShown(approval) ? decisions?.[approval.id] : undefined;
      approval.state = !approval.approved ? 'declined' : approval.call ? 'running' : 'approved';
    } else continue;
    writeOutcome(paused!.version.messages, approval);
  }
  return paused;
}
