import type { Reason } from '../../registry/policy.js';
import { hasFault, walkBlocks, type ResolvedBlock } from '../resolve/resolved.js';

export const answerCounters = [
  'answers',
  'parseFailures',
  'otherVersions',
  'envelopeRepairs',
  'layoutCommits',
  'timeouts',
  'lateAnswers',
] as const;

export const blockCounters = [
  'blocks',
  'level2',
  'level3',
  'withUnknownFields',
  'repairs',
  'slotTimeouts',
  'actionsChecked',
  'blockedAtGate1',
  'blockedAtGate2',
  'blockedAtGate3',
  'blockedAtGate4',
  'actionsSucceeded',
  'actionsFailed',
] as const;

export type AnswerCounter = (typeof answerCounters)[number];
export type BlockCounter = (typeof blockCounters)[number];
export type BlockCounts = Record<BlockCounter, number>;

/** The label for every kind that is not registered, so that a model cannot invent labels. */
export const unknownComponent = '(unknown)';

/** Counts for one answer, or summed over many. They hold none of an answer's content. */
export interface Metrics extends Record<AnswerCounter, number> {
  id?: string | undefined;
  version?: string | undefined;
  components: Record<string, BlockCounts>;
}

const zeros = <Name extends string>(names: readonly Name[]): Record<Name, number> =>
  Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;

export function emptyMetrics(): Metrics {
  return { ...zeros(answerCounters), components: {} };
}

export function countsFor(metrics: Metrics, component: string): BlockCounts {
  if (!Object.hasOwn(metrics.components, component)) metrics.components[component] = zeros(blockCounters);
  return metrics.components[component]!;
}

/** Adds `more` to `total`, or takes it away if `sign` is -1. */
export function addMetrics(total: Metrics, more: Metrics, sign: 1 | -1 = 1): Metrics {
  for (const name of answerCounters) total[name] += sign * more[name];
  for (const [component, counts] of Object.entries(more.components)) {
    const sum = countsFor(total, component);
    for (const name of blockCounters) sum[name] += sign * counts[name];
  }
  return total;
}

export function componentOf({ known, type }: ResolvedBlock): string {
  return known ? type : unknownComponent;
}

/** A block with a fault that showed only when it was drawn. */
export function withFault(block: ResolvedBlock, reason: Reason | undefined): ResolvedBlock {
  if (!reason) return block;
  const level = reason === 'element-failed' || block.level === 3 ? 3 : 2;
  return { ...block, level, faults: [...block.faults, { reason }] };
}

/** What metrics read of an answer. */
export interface Measurable {
  readonly id: string | undefined;
  readonly version: string | undefined;
  readonly registry: { version: string };
  readonly repairs: number;
  readonly parseFailed: boolean;
  blocks(): readonly ResolvedBlock[];
}

/** What can be counted from an answer alone. `faultAt` adds what a page saw while it drew the block at a path. */
export function measure(
  answer: Measurable,
  blocks = answer.blocks(),
  faultAt?: (path: string) => Reason | undefined,
): Metrics {
  const { id, version } = answer;
  const metrics: Metrics = {
    ...emptyMetrics(),
    id,
    version,
    answers: 1,
    parseFailures: +answer.parseFailed,
    otherVersions: +(version !== undefined && version !== answer.registry.version),
    envelopeRepairs: answer.repairs,
  };
  for (const [resolved, path] of walkBlocks(blocks)) {
    const block = withFault(resolved, faultAt?.(path));
    const counts = countsFor(metrics, componentOf(block));
    counts.blocks++;
    counts.level2 += +(block.level === 2);
    counts.level3 += +(block.level === 3);
    counts.withUnknownFields += +(block.unknownFields > 0);
    counts.repairs += block.repairs;
    counts.slotTimeouts += +hasFault(block, 'never-filled');
  }
  return metrics;
}
