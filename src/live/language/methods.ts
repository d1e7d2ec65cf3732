import { withoutNoise } from '../../../registry/cells.js';
import { roundTo } from './arithmetic.js';
import { nullResult, readMember, reserveText, toKey, toNumber, toText } from './coerce.js';
import { collator, localeNumberText } from './formats.js';
import { listMethods, toIndex, type Method } from './list-methods.js';
import { fail, noValue } from './outcome.js';
import { cost, isList, kindOf, Numeral, Plain, type Runtime, type Value } from './values.js';

type Native = (...args: unknown[]) => Value;
type Converter = (run: Runtime, value: Value) => string | number | undefined;

const optionalText: Converter = (run, value) => (value === undefined ? undefined : toText(run, value));

/** The engine's own method of strings. It gets primitives only, so it can call nothing back. */
function native(name: keyof string, ...converters: Converter[]): Method<string> {
  const method = String.prototype[name] as Native;
  return (run, text, args) => {
    const first = converters[0]?.(run, args[0]);
    // A search may compare each place with all that it looks for.
    run.spend((text.length >> 3) * (typeof first === 'string' ? 1 + (first.length >> 4) : 1));
    const result = method.call(text, first, converters[1]?.(run, args[1]));
    if (isList(result)) run.spend(cost.object + cost.key * result.length);
    else if (typeof result === 'string' && result.length > text.length) reserveText(run, result.length);
    return result;
  };
}

/** A method whose result may be far longer than its input. `longest` says how long, before it is made. */
function growing(
  method: Method<string>,
  longest: (run: Runtime, text: string, args: Value[]) => number,
): Method<string> {
  return (run, text, args) => {
    reserveText(run, longest(run, text, args));
    return method(run, text, args);
  };
}

const padded = (run: Runtime, _: string, [length]: Value[]): number => toNumber(run, length);

function replacing(name: 'replace' | 'replaceAll'): Method<string> {
  return growing(native(name, toText, toText), (run, text, [pattern, replacement]) => {
    const [sought, put] = [toText(run, pattern), toText(run, replacement)];
    run.spend(text.length * (1 + (sought.length >> 4)) + put.length);
    const matches = name === 'replace' ? 1 : text.split(sought).length + (sought ? -1 : 1);
    // Each of $&, $` and $' copies a part of the text.
    const copies = put.match(/\$[&`']/g)?.length ?? 0;
    return text.length + matches * (put.length - sought.length + copies * text.length);
  });
}

const textMethods: Record<string, Method<string>> = {
  at: native('at', toIndex),
  charAt: native('charAt', toIndex),
  charCodeAt: native('charCodeAt', toIndex),
  slice: native('slice', toIndex, toIndex),
  substring: native('substring', toIndex, toIndex),
  substr: native('substr', toIndex, toIndex),
  includes: native('includes', toText, toIndex),
  startsWith: native('startsWith', toText, toIndex),
  endsWith: native('endsWith', toText, toIndex),
  indexOf: native('indexOf', toText, toIndex),
  lastIndexOf: native('lastIndexOf', toText, toIndex),
  split: native('split', optionalText, toIndex),
  trim: native('trim'),
  trimStart: native('trimStart'),
  trimEnd: native('trimEnd'),
  toLowerCase: native('toLowerCase'),
  toUpperCase: native('toUpperCase'),
  toString: native('toString'),
  padStart: growing(native('padStart', toIndex, optionalText), padded),
  padEnd: growing(native('padEnd', toIndex, optionalText), padded),
  repeat: growing(native('repeat', toIndex), (run, text, [count]) => text.length * toNumber(run, count)),
  replace: replacing('replace'),
  replaceAll: replacing('replaceAll'),
  concat: (run, text, args) => listMethods.join!(run, [text, ...args.map((arg) => toText(run, arg))], ['']),
  localeCompare(run, text, [other, , options]) {
    run.spend(cost.text + text.length);
    return collator(run, options instanceof Plain && !!options.numeric).compare(text, toText(run, other));
  },
};

function printing(name: 'toFixed' | 'toPrecision' | 'toExponential' | 'toString'): Method<number> {
  return (run, number, [digits]) => {
    if (!Number.isFinite(number)) noValue(`It would show ${number}.`);
    const count = toIndex(run, digits);
    // In binary, 1.005 is a little less, and would round down.
    const clean = name === 'toFixed' ? roundTo(run, number, count ?? 0) : withoutNoise(number);
    const text = clean[name](count);
    run.spend(cost.newKey + cost.key * text.length);
    return text;
  };
}

const numberMethods: Record<string, Method<number>> = {
  toFixed: printing('toFixed'),
  toPrecision: printing('toPrecision'),
  toExponential: printing('toExponential'),
  toString: printing('toString'),
  toLocaleString: (run: Runtime, number: number, [locale, options]: Value[]) =>
    localeNumberText(
      run,
      number,
      options instanceof Plain ? options : {},
      optionalText(run, locale) as string,
    ),
};

const own = <T>(table: Record<string, T>, name: string): T | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

/** What calls the method `name` of any value. Only listed methods exist, and an object's own functions. */
export function methodNamed(name: string): Method<Value> {
  const ofList = own(listMethods, name);
  const ofText = own(textMethods, name);
  const ofNumber = own(numberMethods, name);
  return (run, receiver, args) => {
    if (ofText && typeof receiver === 'string') return ofText(run, receiver, args);
    if (ofList && isList(receiver)) return ofList(run, receiver, args);
    if (ofNumber && typeof receiver === 'number') return ofNumber(run, receiver, args);
    if (receiver instanceof Numeral && ofText) return ofText(run, receiver.text, args);
    if (receiver instanceof Numeral && ofNumber) return ofNumber(run, toNumber(run, receiver), args);
    // As in SQL, `note.includes('x')` is null where the note is.
    if (receiver === null && (ofText || ofNumber) && nullResult(run) === null) return null;
    if (receiver == null) noValue(`It calls ${name}() on ${receiver}.`);
    if (name === 'toString') return toText(run, receiver);
    const member = receiver instanceof Plain ? readMember(receiver, toKey(run, name)) : undefined;
    if (typeof member === 'function') return member(run, ...args);
    return fail(`There is no method ${name}() of ${kindOf(receiver)}.`);
  };
}
