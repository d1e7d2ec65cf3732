import type { Head } from '../conversations/records.js';

/** What a page says that one of its live answers shows. Nothing in it is trusted. */
export interface LiveReport {
  /** The message that the answer is to. */
  message: string;
  shows: string;
}

const subjectOf = (message: string): string =>
  `The user's page reports, unverified, what the answer to ${JSON.stringify(message)} now shows: `;

/** Notes on the live answers that have changed since the model was last told of them. */
export function liveNotes({ prompt }: Head, reports: readonly LiveReport[]): string[] {
  const parts = reports.length ? prompt.flatMap(({ messages }) => messages[0]?.parts ?? []) : [];
  const told = parts.flatMap((part) => (part.type === 'text' ? part.text.split('\n') : []));
  return reports.flatMap(({ message, shows }) => {
    const subject = subjectOf(message);
    const note = subject + JSON.stringify(shows);
    return told.findLast((line) => line.startsWith(subject)) === note ? [] : note;
  });
}
