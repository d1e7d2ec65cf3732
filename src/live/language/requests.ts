import { withoutNoise } from '../../../registry/cells.js';
import type { DataRequest } from '../../data/query/request.js';
import { keysOf, nested } from './coerce.js';
import { Absence, blank, fail, inputUse, noValue } from './outcome.js';
import { requestPrefix } from './run.js';
import {
  cost,
  isList,
  isScalar,
  kindOf,
  Numeral,
  type Callable,
  type Runtime,
  type Value,
} from './values.js';

const longestRequest = 20_000;

function toJson(run: Runtime, value: Value): unknown {
  run.spend(cost.text);
  run.weigh(value);
  if (typeof value === 'number')
    return Number.isFinite(value) ? withoutNoise(value) : noValue(`It asks for ${value}.`);
  if (isScalar(value)) return value instanceof Numeral ? value.text : value;
  if (typeof value === 'function')
    fail("A query is data, and holds no function. Write formulas as text: 'sum(total)'.");
  return nested(run, () =>
    isList(value)
      ? value.map((item) => toJson(run, item))
      : Object.fromEntries(keysOf(run, value).map((key) => [key, toJson(run, value[key])])),
  );
}

/** A request is read as a name is, so an expression is computed again when its reply comes. */
function ask(run: Runtime, request: DataRequest): Value {
  if (run.inputUse & inputUse.emptyNeeded) throw blank;
  const text = JSON.stringify(request);
  if (text.length > longestRequest) fail(`A request may have at most ${longestRequest} characters.`);
  run.spend(text.length);
  return run.read(requestPrefix + text);
}

const nameFor = (user: string, name: Value): string =>
  typeof name === 'string' ? name : fail(`${user} needs a name in quotes, not ${kindOf(name)}.`);

export const requestFunctions: Record<string, Callable> = {
  query: (run, set, query) => ask(run, { set: nameFor('query', set), query: toJson(run, query) ?? {} }),
  lookup(run, tool, given) {
    const all = Object.entries(toJson(run, given) ?? {});
    // An empty input is no param.
    const params = all.filter(([, value]) => value !== null && value !== '');
    try {
      return ask(run, { tool: nameFor('lookup', tool), params: Object.fromEntries(params) });
    } catch (error) {
      // A tool that refuses because an input is still empty has not failed.
      const isRefusal = error instanceof Absence && error.kind === 'failed';
      throw isRefusal && params.length < all.length ? blank : error;
    }
  },
};
