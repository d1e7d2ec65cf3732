import { metrics, type Attributes, type Counter, type Meter } from '@opentelemetry/api';
import type { Registry } from '../../../registry/registry.js';
import { unknownComponent, type AnswerCounter, type BlockCounter } from '../../metrics/metrics.js';
import { isObject } from '../../parse/json.js';
import type { Operation } from '../http/operation.js';

/** An instrument's name after `genui.`, and the most that one answer can add to it. */
type Instruments<Name extends string> = Record<Name, [name: string, most: number]>;

const many = 10_000;

const answerInstruments: Instruments<AnswerCounter> = {
  answers: ['answers', 1],
  parseFailures: ['answers.parse_failures', 1],
  otherVersions: ['answers.other_versions', 1],
  envelopeRepairs: ['answers.repairs', many],
  layoutCommits: ['answers.layout_commits', many],
  timeouts: ['answers.timeouts', 1],
  lateAnswers: ['answers.late', 1],
};

const blockInstruments: Instruments<BlockCounter> = {
  blocks: ['blocks', many],
  level2: ['blocks.level2', many],
  level3: ['blocks.level3', many],
  withUnknownFields: ['blocks.unknown_fields', many],
  repairs: ['blocks.repairs', many],
  slotTimeouts: ['blocks.slot_timeouts', many],
  actionsChecked: ['actions.checked', many],
  blockedAtGate1: ['actions.blocked.gate1', many],
  blockedAtGate2: ['actions.blocked.gate2', many],
  blockedAtGate3: ['actions.blocked.gate3', many],
  blockedAtGate4: ['actions.blocked.gate4', many],
  actionsSucceeded: ['actions.succeeded', many],
  actionsFailed: ['actions.failed', many],
};

const maxOtherVersions = 8;
const versionLike = /^v?\d[\w.+-]{0,23}$/;

/** Names the current version and the first few others. A model or a browser can write anything there. */
function versionLabeller(current: string): (version: unknown) => string {
  const named = new Set([current]);
  return (version) => {
    if (typeof version !== 'string') return '(none)';
    if (named.size <= maxOtherVersions && versionLike.test(version)) named.add(version);
    return named.has(version) ? version : '(other)';
  };
}

/** The `metrics` operation: adds what pages report to OpenTelemetry counters. */
export function createMetricsOperation(registry: Registry, given?: Meter): Operation<'metrics'> {
  const labelVersion = versionLabeller(registry.version);
  const counters = new Map<string, Counter>();
  let meter: Meter | undefined;

  const add = (name: string, count: number, attributes: Attributes): void => {
    if (!counters.has(name)) counters.set(name, meter!.createCounter(`genui.${name}`));
    counters.get(name)!.add(count, attributes);
  };

  const addCounts = (instruments: Instruments<string>, counts: unknown, attributes: Attributes): void => {
    for (const [field, [name, most]] of Object.entries(instruments)) {
      const count = isObject(counts) ? counts[field] : undefined;
      if (typeof count !== 'number' || !Number.isInteger(count) || !count) continue;
      const size = Math.min(Math.abs(count), most);
      // A counter may only rise, so a count that late content takes back is recorded beside it.
      add(count > 0 ? name : `${name}.retracted`, size, attributes);
    }
  };

  return async ({ records }) => {
    // Looked up each time: a meter taken before the app registers its provider stays silent for good.
    const current = given ?? metrics.getMeter('genui-elements');
    if (current !== meter) counters.clear();
    meter = current;

    for (const record of records.filter(isObject)) {
      const version = labelVersion(record.version);
      addCounts(answerInstruments, record, { version });
      for (const [kind, counts] of Object.entries(isObject(record.components) ? record.components : {}))
        addCounts(blockInstruments, counts, {
          version,
          component: registry.find(kind)?.kind ?? unknownComponent,
        });
    }
    return new Response(null, { status: 204 });
  };
}
