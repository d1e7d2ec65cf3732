import { blockCounters, unknownComponent, type BlockCounts, type Metrics } from './metrics.js';

/** A ratio, or null while there is nothing to divide by. */
export type Rate = number | null;

/** The rates of one component, or of all blocks together. */
export interface BlockRates {
  /** How many blocks they are taken over. */
  blocks: number;
  /** Shares of blocks. */
  unknownField: Rate;
  level2: Rate;
  level3: Rate;
  slotTimeout: Rate;
  repairsPerBlock: Rate;
  /** The share of finished actions that succeeded. */
  actionSuccess: Rate;
  /** Shares of checked actions, by the gate that stopped them. */
  blockedAtGate1: Rate;
  blockedAtGate2: Rate;
  blockedAtGate3: Rate;
  blockedAtGate4: Rate;
}

export interface Rates extends BlockRates {
  answers: number;
  /** Shares of answers. */
  parseFailure: Rate;
  otherVersion: Rate;
  timeout: Rate;
  lateAnswer: Rate;
  /** The share of blocks whose kind is not registered. */
  unknownComponent: Rate;
  /** Repairs in and around blocks. */
  repairsPerAnswer: Rate;
  layoutCommitsPerAnswer: Rate;
  components: Record<string, BlockRates>;
}

const ratio = (part: number, whole: number): Rate => (whole > 0 ? part / whole : null);

function blockRates(counts: BlockCounts): BlockRates {
  const { blocks, actionsChecked, actionsSucceeded, actionsFailed } = counts;
  return {
    blocks,
    unknownField: ratio(counts.withUnknownFields, blocks),
    level2: ratio(counts.level2, blocks),
    level3: ratio(counts.level3, blocks),
    slotTimeout: ratio(counts.slotTimeouts, blocks),
    repairsPerBlock: ratio(counts.repairs, blocks),
    actionSuccess: ratio(actionsSucceeded, actionsSucceeded + actionsFailed),
    blockedAtGate1: ratio(counts.blockedAtGate1, actionsChecked),
    blockedAtGate2: ratio(counts.blockedAtGate2, actionsChecked),
    blockedAtGate3: ratio(counts.blockedAtGate3, actionsChecked),
    blockedAtGate4: ratio(counts.blockedAtGate4, actionsChecked),
  };
}

/** Every rate that `metrics` gives, overall and by component. */
export function rates(metrics: Metrics): Rates {
  const { answers, components } = metrics;
  const named = Object.entries(components).sort(([a], [b]) => (a < b ? -1 : 1));
  const all = Object.fromEntries(
    blockCounters.map((name) => [name, named.reduce((sum, [, counts]) => sum + counts[name], 0)]),
  ) as BlockCounts;
  return {
    answers,
    parseFailure: ratio(metrics.parseFailures, answers),
    otherVersion: ratio(metrics.otherVersions, answers),
    timeout: ratio(metrics.timeouts, answers),
    lateAnswer: ratio(metrics.lateAnswers, answers),
    repairsPerAnswer: ratio(metrics.envelopeRepairs + all.repairs, answers),
    layoutCommitsPerAnswer: ratio(metrics.layoutCommits, answers),
    unknownComponent: ratio(components[unknownComponent]?.blocks ?? 0, all.blocks),
    ...blockRates(all),
    components: Object.fromEntries(named.map(([name, counts]) => [name, blockRates(counts)])),
  };
}
