import type { DataSet } from '../../../registry/definition.js';
import type { Registry } from '../../../registry/registry.js';
import { Answer } from '../../answer/answer.js';
import type { AskServer } from '../../data/query/request.js';
import { serverTimeSlice } from '../../live/language/limits.js';
import { hasFault, walkBlocks, type Fault, type ResolvedBlock } from '../../resolve/resolved.js';
import type { EventOf } from '../../wire/events.js';

/** A block that the reader got simplified, or as plain text. */
export interface DegradedBlock extends Pick<ResolvedBlock, 'type' | 'level' | 'faults'> {
  /** Its place in the answer. */
  path: string;
}

/** How one `generateUI` call draws. */
export interface Review {
  /** It held no blocks. */
  empty: boolean;
  /** It was too large, and its end was not shown. */
  overflowed: boolean;
  /** It has expressions. */
  live: boolean;
  degraded: DegradedBlock[];
}

export interface ReviewSetting {
  registry: Registry;
  /** The stamp that the page gets, with the answer's day and time zone. */
  start?: EventOf<'start'> | undefined;
  /** The server's sets that the reader was sent. */
  data: Record<string, DataSet>;
  /** The page's own sets, whose rows the server lacks. */
  pageData: Readonly<Record<string, { headers: readonly string[] }>>;
  onMissingData(name: string): void;
  /** Runs its queries, so that the model hears of one that fails. */
  ask?: AskServer | undefined;
}

const maxBlocksTold = 12;

async function resolve(inputs: string[], setting: ReviewSetting): Promise<Answer> {
  const { registry, start, data, pageData, onMissingData, ask } = setting;
  const announced = Object.entries(pageData).map(([name, { headers }]) => [name, { headers, rows: [] }]);
  const answer = new Answer(registry, {
    data: { ...(Object.fromEntries(announced) as typeof data), ...data },
    onMissingData,
    ask,
    withheld: (name) => !Object.hasOwn(data, name),
    timeSlice: serverTimeSlice,
  });
  if (start) answer.push(start);
  if (start?.locale) answer.locale = start.locale;
  inputs.forEach((delta, at) => answer.push({ type: 'tool_input', id: `${at}`, delta }));
  answer.push({ type: 'end' });
  await answer.load();
  return answer;
}

/** Resolves `input` as the page will. There, its expressions also see the names that `otherInputs` declare. */
export async function reviewCall(
  input: string,
  otherInputs: string[],
  setting: ReviewSetting,
): Promise<Review> {
  const answer = await resolve([input], setting);
  let blocks = answer.blocks();
  if (otherInputs.length && [...walkBlocks(blocks)].some(([block]) => hasFault(block, 'compute-failed')))
    blocks = (await resolve([input, ...otherInputs], setting)).blocks().slice(0, blocks.length);
  const degraded = [...walkBlocks(blocks)]
    .filter(([{ level }]) => level > 1)
    .map(([{ type, level, faults }, path]) => ({ path, type, level, faults }));
  return { empty: !blocks.length, overflowed: answer.overflowed, live: !!answer.live, degraded };
}

const describeFault = ({ reason, field, message }: Fault): string =>
  `${reason}${field ? ` at ${field}` : ''}${message ? ` (${message.replace(/\s+/g, ' ')})` : ''}`;

function describeBlock({ path, type, level, faults }: DegradedBlock): string {
  const reasons = faults.map(describeFault).join(', ').slice(0, 300);
  const name = type && ` (${type.slice(0, 64)})`;
  return `- Block ${path}${name} was ${level === 2 ? 'simplified' : 'shown as plain text'}: ${reasons}`;
}

/** One line for each thing that went wrong. */
export function describeFaults({ degraded, overflowed }: Review): string[] {
  const lines = degraded.slice(0, maxBlocksTold).map(describeBlock);
  if (degraded.length > maxBlocksTold) lines.push(`- and ${degraded.length - maxBlocksTold} more`);
  if (overflowed) lines.push('- The input was too large, and its end was not shown');
  return lines;
}

/** What the model is told as the call's result. */
export function describeReview(review: Review): string {
  if (review.empty) return 'Nothing was shown: the input held no blocks.';
  const faults = describeFaults(review);
  if (!faults.length) return 'Shown to the user.';
  return ['Shown to the user, but not all as written. Avoid these faults from now on:', ...faults].join('\n');
}
