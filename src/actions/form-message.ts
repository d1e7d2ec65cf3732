import { isObject, parseJson } from '../parse/json.js';
import type { Params } from '../wire/action-protocol.js';

/** What a reader has filled in. */
export interface FilledForm {
  /** A few short lines, in the words that the form showed. */
  summary: string;
  /** The value of each field that was sent, by name. */
  values: Params;
}

/** Characters that a reader cannot see and a model can. */
const unseen = /[\p{Bidi_Control}\u{e0000}-\u{e01ef}]/gu;

const beforeValues = '\n\n[Form values, by field name] ';

const escaped = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** A form as one message, so that any back end and any host passes all of it to the model. */
const formMessage = ({ summary, values }: FilledForm): string =>
  summary.replace(unseen, '') + beforeValues + JSON.stringify(values).replace(unseen, escaped);

/** What `reply` sends: a label without the characters that its reader cannot see, or what a form holds. */
export const replyText = (label: string, form?: FilledForm): string =>
  form ? formMessage(form) : label.replace(unseen, '');

/** JSON holds no line break, so nothing that was typed can pass for the start of the values. */
export function readFormMessage(message: string): FilledForm {
  const at = message.lastIndexOf(beforeValues);
  const values = at < 0 ? undefined : parseJson(message.slice(at + beforeValues.length));
  return isObject(values) ? { summary: message.slice(0, at), values } : { summary: message, values: {} };
}
