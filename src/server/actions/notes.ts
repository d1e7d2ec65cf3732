import { paramsText } from '../../../registry/schema/canonical.js';
import type { Execution } from '../../actions/declared.js';
import type { ActionCall } from '../../wire/action-protocol.js';

const maxQuoted = 900;

/** On one line, so that what a reader typed cannot pose as a further note. */
const clip = (json: string): string => (json.length > maxQuoted ? `${json.slice(0, maxQuoted)}…` : json);
const quote = (text: string): string => clip(JSON.stringify(text));

/** What the model is told of a server action. */
export function resultNote({ type, params }: ActionCall, { outcome, note }: Execution): string {
  const started = `The user ran the action ${quote(type)} with ${clip(paramsText(params)!)}.`;
  if (outcome.status !== 'done') return `${started} It is not known whether it took effect.`;
  const result = note ? ` Result: ${quote(note)}` : '';
  return `${started} It succeeded.${result}${outcome.replace ? ' The page now shows the result.' : ''}`;
}

/** What the model is told of a page action. Anyone can send one, and the wording says so. */
export function pageNote(type: string, note: string): string {
  return `The user's browser reports, unverified, that it ran the action ${quote(type)}. Result: ${quote(note)}`;
}
