import { looseName } from '../../registry/names.js';
import type { Schema } from '../../registry/schema/schema.js';
import { isObject } from '../parse/json.js';
import { compareNamed, fromTo, narrowed, reworded, widened, type Change, type Named } from './change.js';

interface Field extends Named {
  schema: Schema;
  required: boolean;
}

const comparedElsewhere =
  /^(type|properties|required|aliases|deprecated|asText|inline|keepsEmpty|joinsList|shorthand|defaultFrom|\$schema|\$id|\$comment|examples)$/;
const carriesMeaning = /^(description|title|default|units?|x-.*)$/;
const lowerBound = /^(min[A-Z]\w+|minimum|exclusiveMinimum)$/;
const upperBound = /^(max[A-Z]\w+|maximum|exclusiveMaximum)$/;

/** JSON text in which the order of keys makes no difference. */
const canonical = (value: unknown): string =>
  JSON.stringify(value, (_, member: unknown) =>
    isObject(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );

const lacking = (values: readonly unknown[], among: readonly unknown[]): string[] => {
  const present = new Set(among.map(canonical));
  return values.map(canonical).filter((value) => !present.has(value));
};

/** `true`, `false` and a missing schema are alike here: the resolver ignores a member that it does not know. */
const asSchema = (value: unknown): Schema => (isObject(value) ? (value as Schema) : {});

function* compareTypes({ type: before }: Schema, { type: after }: Schema, path: string): Generator<Change> {
  const [old, now] = [before, after].map((type) => type && [type].flat()) as (string[] | undefined)[];
  const covers = (wide?: string[], narrow?: string[]): boolean =>
    !wide ||
    !!narrow?.every((type) => wide.includes(type) || (type === 'integer' && wide.includes('number')));
  const [readsOld, oldReadsIt] = [covers(now, old), covers(old, now)];
  if (readsOld && oldReadsIt) return;
  const first = readsOld ? 'renderer' : oldReadsIt ? 'generator' : 'neither';
  yield { severity: 'breaking', first, path, what: `type changed ${fromTo(before, after)}` };
}

function* compareOptions(
  keyword: string,
  before: unknown[],
  after: unknown[],
  path: string,
): Generator<Change> {
  const [gone, added] = [lacking(before, after), lacking(after, before)];
  if (keyword !== 'enum' && gone.length && gone.length === added.length) {
    for (const [index, option] of gone.entries())
      yield* diffSchema(asSchema(JSON.parse(option)), asSchema(JSON.parse(added[index]!)), path);
    return;
  }
  if (gone.length) yield narrowed(path, `no longer takes ${gone.join(', ')}`);
  if (added.length) yield widened(path, `also takes ${added.join(', ')}`);
}

function* compareKeyword(keyword: string, before: unknown, after: unknown, path: string): Generator<Change> {
  const what = `${keyword} changed ${fromTo(before, after)}`;
  if (carriesMeaning.test(keyword)) yield reworded(path, what);
  else if (keyword === 'additionalProperties')
    yield* diffSchema(asSchema(before), asSchema(after), `${path}.*`);
  else if (keyword === 'items') yield* diffSchema(asSchema(before), asSchema(after), `${path}[]`);
  else if (/^(enum|anyOf|oneOf)$/.test(keyword) && Array.isArray(before) && Array.isArray(after))
    yield* compareOptions(keyword, before, after, path);
  else if (keyword === 'role') {
    // These roles take any value that a field without one does.
    const takesSameValues = [before, after].every((role) =>
      /^(prose|data|fields|selection|)$/.test(`${role ?? ''}`),
    );
    yield takesSameValues ? reworded(path, what) : { ...narrowed(path, what), first: 'neither' };
  } else {
    const looser =
      after === undefined ||
      (lowerBound.test(keyword) && Number(after) < Number(before)) ||
      (upperBound.test(keyword) && Number(after) > Number(before));
    // A rule that cannot be shown to be looser may refuse what was taken before.
    yield (looser ? widened : narrowed)(path, what);
  }
}

function fieldsOf({ properties = {}, required = [] }: Schema): Field[] {
  return [...new Set([...Object.keys(properties), ...required])].map((name) => {
    const schema = asSchema(properties[name]);
    return {
      name,
      schema,
      aliases: schema.aliases,
      deprecated: schema.deprecated,
      required: required.includes(name),
    };
  });
}

/** Every difference between two schemas that have no references. */
export function* diffSchema(before: Schema, after: Schema, path: string): Generator<Change> {
  const [retyped] = compareTypes(before, after, path);
  if (retyped) yield retyped;
  // The members of two unrelated types have nothing to do with each other.
  if (retyped?.first === 'neither') return;

  for (const keyword of new Set([...Object.keys(before), ...Object.keys(after)])) {
    if (!comparedElsewhere.test(keyword) && canonical(before[keyword]) !== canonical(after[keyword]))
      yield* compareKeyword(keyword, before[keyword], after[keyword], path);
  }

  const pathOf = (name: string): string => `${path}.${name}`;
  yield* compareNamed(fieldsOf(before), fieldsOf(after), {
    noun: 'field',
    loose: looseName,
    pathOf,
    added: ({ name, required }) =>
      required ? narrowed(pathOf(name), 'new required field') : widened(pathOf(name), 'new optional field'),
    *kept(old, now) {
      if (now.required && !old.required) yield narrowed(pathOf(now.name), 'now required');
      if (old.required && !now.required) yield widened(pathOf(now.name), 'now optional');
      yield* diffSchema(old.schema, now.schema, pathOf(now.name));
    },
  });
}
