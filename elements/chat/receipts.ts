import { paramsText } from '../../registry/schema/canonical.js';
import { isFinal, readState, type ActionState } from '../../src/actions/state.js';
import { walkBlocks, type ResolvedBlock } from '../../src/resolve/resolved.js';

function holdsAction(value: unknown, pressed: NonNullable<ActionState['pressed']>): boolean {
  if (typeof value !== 'object' || !value) return false;
  const { type, params } = value as Record<string, unknown>;
  if (type === pressed.type) return pressed.params === undefined || paramsText(params) === pressed.params;
  return Object.values(value).some((member) => holdsAction(member, pressed));
}

/** What was done in a turn, where the version on show has no button to say so. */
export function orphanedReceipts(
  actions: Record<string, unknown>,
  blocks: readonly ResolvedBlock[],
): ActionState[] {
  const states = Object.values(actions).flatMap((state) => readState(state) ?? []);
  const raws = states.length ? Array.from(walkBlocks(blocks), ([{ raw }]) => raw) : [];
  return states.filter(
    (state) =>
      state.pressed &&
      (isFinal(state) || state.cause === 'pending') &&
      !raws.some((raw) => holdsAction(raw, state.pressed!)),
  );
}
