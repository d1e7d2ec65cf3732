import { looseKind } from '../../registry/names.js';
import type { Policy } from '../../registry/policy.js';
import { inlineRefs } from '../../registry/tool/inline-refs.js';
import { compareNamed, fromTo, harmless, narrowed, reworded, widened, type Change } from './change.js';
import { diffSchema } from './diff-schema.js';
import type { Manifest, ManifestBlock } from './manifest.js';

export interface ManifestDiff {
  from: string;
  to: string;
  breaking: boolean;
  /** `both`: some changes need one order and some the other, so they cannot ship as one release. */
  first: Change['first'] | 'both';
  changes: Change[];
}

// Lowering any other setting folds or resizes, and loses nothing.
const limitsWhatIsRead = /^(maxDepth|maxLength|maxDataLength|maxBlocksRead|maxJsonDepth|decodeStrings)$/;

function* diffPolicy(before: Policy, after: Policy): Generator<Change> {
  for (const name of Object.keys(before) as (keyof Policy)[]) {
    if (before[name] === after[name]) continue;
    // JSON writes Infinity as null.
    const lower = Number(after[name] ?? Infinity) < Number(before[name] ?? Infinity);
    const change = !limitsWhatIsRead.test(name) ? harmless : lower ? narrowed : widened;
    yield change(`policy.${name}`, `${lower ? 'lowered' : 'raised'} ${fromTo(before[name], after[name])}`);
  }
}

function diffBlocks(before: ManifestBlock[], after: ManifestBlock[]): Iterable<Change> {
  const named = (blocks: ManifestBlock[]): (ManifestBlock & { name: string })[] =>
    blocks.map((block) => ({ ...block, name: block.kind }));
  return compareNamed(named(before), named(after), {
    noun: 'block',
    loose: looseKind,
    pathOf: (kind) => kind,
    added: ({ kind }) => widened(kind, 'new block'),
    *kept(old, now) {
      if (old.description !== now.description)
        yield reworded(now.kind, `description changed ${fromTo(old.description, now.description)}`);
      yield* diffSchema(inlineRefs(old.schema), inlineRefs(now.schema), now.kind);
    },
  });
}

function firstToShip(changes: Change[]): ManifestDiff['first'] {
  const sides = new Set(changes.map(({ first }) => first));
  sides.delete('either');
  return sides.has('neither') ? 'neither' : sides.size > 1 ? 'both' : ([...sides][0] ?? 'either');
}

const order = ['breaking', 'meaning', 'safe'];

/** Classes each change from one contract to the next, the gravest first. */
export function diffManifests(before: Manifest, after: Manifest): ManifestDiff {
  const changes = [...diffBlocks(before.blocks, after.blocks), ...diffPolicy(before.policy, after.policy)];
  changes.sort((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity));
  return {
    from: before.version,
    to: after.version,
    breaking: changes.some(({ severity }) => severity === 'breaking'),
    first: firstToShip(changes),
    changes,
  };
}
