import { looseName } from '../../../registry/names.js';
import type { Registry } from '../../../registry/registry.js';
import { emptyMetrics, type Metrics } from '../../metrics/metrics.js';
import { rates, type BlockRates, type Rate } from '../../metrics/rates.js';

/** The rates that saved answers can give. Those of layout, time and actions need a page. */
export interface SavedBlockRates extends Pick<
  BlockRates,
  'blocks' | 'level2' | 'level3' | 'unknownField' | 'slotTimeout' | 'repairsPerBlock'
> {
  /** Level 2 or level 3. */
  degraded: Rate;
}

export interface SavedRates extends SavedBlockRates {
  answers: number;
  parseFailure: Rate;
  otherVersion: Rate;
  repairsPerAnswer: Rate;
  unknownComponent: Rate;
  components: Record<string, SavedBlockRates>;
}

function ofBlocks(all: BlockRates): SavedBlockRates {
  const { blocks, level2, level3, unknownField, slotTimeout, repairsPerBlock } = all;
  // From the count, since the sum of two shares can land just over a limit that it equals.
  const degraded = blocks ? Math.round((level2! + level3!) * blocks) / blocks : null;
  return { blocks, degraded, level2, level3, unknownField, slotTimeout, repairsPerBlock };
}

export function savedRates(metrics: Metrics): SavedRates {
  const all = rates(metrics);
  const { answers, parseFailure, otherVersion, repairsPerAnswer, unknownComponent } = all;
  const components = Object.fromEntries(
    Object.entries(all.components).map(([name, own]) => [name, ofBlocks(own)]),
  );
  return {
    answers,
    parseFailure,
    otherVersion,
    repairsPerAnswer,
    unknownComponent,
    ...ofBlocks(all),
    components,
  };
}

export interface Threshold {
  /** As it was written. */
  text: string;
  component: string | undefined;
  rate: string;
  limit: number;
}

const rateNames = (of: object): string[] =>
  Object.keys(of).filter((name) => !/^(answers|blocks|components)$/.test(name));

export const isShare = (rate: string): boolean => !rate.startsWith('repairs');

/** Reads `level3=1%`, `parseFailure=0` or `table.level2=0.05`. */
export function parseThreshold(text: string, registry: Registry): Threshold {
  const [, kind, name, number, percent] =
    /^\s*(?:([\w-]+)\.)?([\w-]+)\s*=\s*(\d+(?:\.\d+)?|\.\d+)\s*(%?)\s*$/.exec(text) ?? [];
  if (!name) throw new Error(`"${text}" is not a limit. Write it as level3=1% or table.level2=0.05.`);
  const component = kind && registry.find(kind)?.kind;
  if (kind && !component) throw new Error(`"${text}": there is no block "${kind}".`);

  const names = rateNames(kind ? ofBlocks(rates(emptyMetrics())) : savedRates(emptyMetrics()));
  const rate = names.find((candidate) => looseName(candidate) === looseName(name));
  if (!rate) throw new Error(`"${text}": the rate must be one of ${names.join(', ')}.`);
  const limit = Number(percent ? `${number}e-2` : number);
  if (limit > 1 && isShare(rate))
    throw new Error(`"${text}": a share is at most 1 or 100%. Is a % sign missing?`);
  return { text, component, rate, limit };
}

/** The rate that `threshold` names, if it is over the limit. */
export function excess({ component, rate, limit }: Threshold, all: SavedRates): number | undefined {
  const own = component ? all.components[component] : all;
  const value = own?.[rate as keyof SavedBlockRates] ?? 0;
  return value > limit ? value : undefined;
}
