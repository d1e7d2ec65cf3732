import { setAction } from '../../../registry/forms/set-action.js';
import type { ActionClient } from '../../../src/actions/client.js';
import type { GatedAction } from '../../../src/actions/gated-action.js';
import { isFinal, isUnresolved } from '../../../src/actions/state.js';
import type { ActionRequest } from '../../../src/wire/action-protocol.js';
import type { BlockElement } from '../../base/block-element.js';

/** One button of a row. */
export interface Entry {
  request: ActionRequest;
  /** The action that it shows. Absent for a link, for a `set`, and while it cannot run. */
  action?: GatedAction | undefined;
  /** It is a `set` that can be pressed. */
  local?: boolean;
  /** The page is holding its action back for now. */
  waiting?: boolean;
  /** Names a button whose params are computed, whatever they are now. */
  button?: string;
  /** That button's last press, if it had other params. */
  earlier?: GatedAction | undefined;
}

/** The button stays with its earlier press, and cannot be pressed for the present inputs. */
export const isHeld = ({ action, earlier }: Entry): boolean => !!earlier && action === earlier;

/** A press holds its button until its result is known. It holds a form for good, once that is sent. */
function holds(action: GatedAction | undefined, isForm: boolean): boolean {
  const state = action?.state;
  return !!state && (isUnresolved(state) || (isForm && isFinal(state)));
}

export function entryFor(
  request: ActionRequest,
  { status, environment }: BlockElement,
  client: ActionClient,
): Entry {
  const { computed, open, url, type } = request;
  if (!status.intact || url) return { request };
  if (type === setAction) return { request, local: !computed?.incomplete && !!request.params };
  if (environment.holdActions && !client.isOnPage(type)) return { request, waiting: true };
  const place = status.id ?? status.path;
  const action = computed?.incomplete ? undefined : client.action(request, place);
  if (!computed) return { request, action };
  const button = client.idOf([computed.button, open && [place, open]], !!open);
  const earlier = client.lastPress(button);
  if (!earlier || earlier === action || holds(action, !!open)) return { request, action, button };
  return { request, button, earlier, action: holds(earlier, !!open) ? earlier : action };
}
