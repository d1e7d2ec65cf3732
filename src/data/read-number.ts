import { intlNumberFormat } from './format-number.js';

const factorsOf = (units: Record<string, number>): Map<string, number> =>
  new Map(Object.entries(units).flatMap(([names, factor]) => names.split(' ').map((name) => [name, factor])));

const magnitudes = factorsOf({
  'k thousand tsd 千': 1e3,
  'm mm mn mil million mio': 1e6,
  'b bn bil billion mrd': 1e9,
  't tn trillion 万亿': 1e12,
  '万 萬': 1e4,
  '亿 億': 1e8,
});

/** What each unit multiplies by. `m` and `b` mean several things, so a column is read as one of these kinds. */
const quantities = [
  magnitudes,
  factorsOf({
    ns: 1e-9,
    'us μs': 1e-6,
    ms: 1e-3,
    's sec secs second seconds 秒': 1,
    'm min mins minute minutes 分钟': 60,
    'h hr hrs hour hours 小时': 3600,
    'd day days 天': 86400,
    'w wk wks week weeks 周': 604800,
    'mo mos month months 个月': 2629800,
    'y yr yrs year years 年': 31557600,
  }),
  factorsOf({
    'b byte bytes bps': 1,
    'k kb kbps': 1e3,
    'm mb mbps': 1e6,
    'g gb gbps': 1e9,
    't tb': 1e12,
    pb: 1e15,
    'ki kib': 2 ** 10,
    'mi mib': 2 ** 20,
    'gi gib': 2 ** 30,
    'ti tib': 2 ** 40,
  }),
  factorsOf({ mm: 1e-3, cm: 1e-2, m: 1, km: 1e3, in: 0.0254, ft: 0.3048, 'mi mile miles': 1609.344 }),
  factorsOf({ mg: 1e-3, g: 1, kg: 1e3, t: 1e6, oz: 28.35, 'lb lbs': 453.6 }),
  factorsOf({
    ml: 1e-3,
    cl: 1e-2,
    dl: 0.1,
    'l liter liters litre litres': 1,
    'tsp teaspoon teaspoons': 0.005,
    'tbsp tablespoon tablespoons': 0.015,
    'cup cups': 0.24,
    'gal gallon gallons': 3.785,
  }),
];

const qualifier =
  /^(?:from|up to|about|around|approx\.?|ca\.|under|over|start(?:s|ing) (?:at|from)|ab|约)\s*/i;
const free = /^(free|gratis|gratuit|kostenlos|免费)$/i;
// A sign or a currency, the digits, an exponent, a unit, and whatever follows.
const shape =
  /^((?:[-+(~≈<>≤≥#▲▼↑↓\s]|[A-Z]{0,3}\p{Sc}|(?:[A-Z]{3}|kr\.?|Rs\.?|Rp)(?=[ \d]))*)(\d+(?:[.,']\d+| \d{3}(?!\d))*|[.,]\d+)(e[-+]?\d+)? ?(万亿|[千万萬亿億]|\p{L}*)(.*)$/u;
const rangeEnd = /^ ?[-—~] ?(\D{0,4}\d.*)$/;
const fraction = /(?:(\d+)[ -])?(\d\d?)\/(2|3|4|8|16|32)(?![\d/.,])/;
const grouped = /^\d{1,3}(?:\D\d{2,3})*\D\d{3}$|^\d*$/;
const currencies = /* @__PURE__ */ new Set(Intl.supportedValuesOf('currency'));

/** Full-width and Arabic digits, thin spaces and typographic signs become their ASCII forms. */
export function plainText(text: string): string {
  if (!/[^ -~]/.test(text)) return text.trim();
  return text
    .replace(/(\d)([¼-¾⅐-⅞])/g, '$1 $2')
    .normalize('NFKC')
    .replace(/[٠-٩۰-۹]/g, (digit) => `${digit.charCodeAt(0) % 16}`)
    .replace(/[−–]/g, '-')
    .replace(/[’٬]/g, "'")
    .replace(/٫/g, '.')
    .replace(/⁄/g, '/')
    .replace(/\p{Cf}/gu, '')
    .trim();
}

/** The decimal mark that `digits` proves, if it proves one. `1,234` proves none. */
function provenMark(digits: string): string | undefined {
  const marks = digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  if (marks.length > 1 && marks[0] === last) return last === '.' ? ',' : '.';
  return /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) ? undefined : last;
}

interface Parts {
  before: string;
  digits: string;
  exponent: string;
  unit: string;
  rest: string;
  /** Its sign or code, if it is a price. */
  currency: string;
}

function partsOf(written: string): Parts | undefined {
  const text = written.replace(/ (business|working)\b/, '').replace(/(?<=\d.{0,8})( to | bis |到|至)/, '-');
  const [, before = '', digits, exponent = '', unit = '', rest = ''] =
    shape.exec(text) ?? shape.exec(text.replace(qualifier, '')) ?? [];
  const code = /[A-Z]{3}(?!\p{Sc})/u.exec(before)?.[0];
  if (!digits || (code && code !== 'RMB' && !currencies.has(code))) return undefined;
  const currency = code ?? (currencies.has(unit) ? unit : /[A-Z]*\p{Sc}/u.exec(before + rest)?.[0]) ?? '';
  return { before, digits, exponent, unit: unit.toLowerCase(), rest, currency };
}

/** The end of a range, which may have the unit of both: `$60-80k` starts at $60k. */
const endOf = ({ rest }: Parts): Parts | undefined => partsOf(rangeEnd.exec(rest)?.[1] ?? '');

/** The decimal mark of the page's language. */
export const decimalMarkOf = (locale: string): string =>
  intlNumberFormat(locale, { numberingSystem: 'latn' }).format(0.5).includes(',') ? ',' : '.';

/** The one kind of quantity that `units` measure. Nothing if they are of several, as grams and cups are. */
function quantityOf(units: readonly string[]): Map<string, number> | undefined {
  const known = units.filter((unit) => quantities.some((kind) => kind.has(unit)));
  return quantities.find((kind) => known.every((unit) => kind.has(unit)));
}

/**
 * Makes a reader of one column's numbers, prices, percentages and measures as people write them. It takes
 * plain text, and gives its value or NaN. What one cell leaves open, the others decide, and then `locale`.
 */
export function numberReader(sample: readonly string[], locale: string): (text: string) => number {
  const localMark = decimalMarkOf(locale);
  // `1/4 cup` is a fraction. In a column with `5/4` or `9/10`, a slash means something else.
  const hasFractions = sample.every((text) => {
    const [, , above = 0, below = 0] = fraction.exec(text) ?? [];
    return +above < +below || !/\d\/\d/.test(text);
  });
  const withoutFraction = (text: string): string =>
    hasFractions && text.includes('/')
      ? text.replace(fraction, (_, whole = 0, above, below) => (+whole + above / below).toFixed(5))
      : text;

  const starts = sample.flatMap((text) => partsOf(withoutFraction(text)) ?? []);
  const known = [...starts, ...starts.flatMap((start) => endOf(start) ?? [])];
  const marks = new Map<string, string | undefined>();
  for (const { currency, digits } of known) marks.set(currency, marks.get(currency) ?? provenMark(digits));
  const factors = quantityOf(known.flatMap(({ unit, currency }) => (currency ? [] : unit)));
  const hasPounds = marks.has('£');

  function markOf({ digits, currency, before, unit }: Parts): string {
    const proven = provenMark(digits) ?? marks.get(currency);
    if (proven || !currency) return proven ?? localMark;
    // Dollars and pounds come with a point. Any other price seldom has three decimals.
    if (/[$£]/.test(before) && currency !== 'R$') return '.';
    return magnitudes.has(unit) ? localMark : digits.includes('.') ? ',' : '.';
  }

  function digitsOf(parts: Parts): number {
    const [whole = '', decimals = '', extra] = parts.digits.split(markOf(parts));
    if (extra !== undefined || !grouped.test(whole)) return NaN;
    return Number(`${whole.replace(/\D/g, '')}.${decimals.replace(/\D/g, '')}${parts.exponent}`);
  }

  function factorOf({ unit, rest, currency }: Parts): number | undefined {
    const isHundredth = /^[%¢]/.test(rest) || /^cents?$/.test(unit) || (unit === 'p' && hasPounds);
    return isHundredth ? 0.01 : (currency ? magnitudes : factors)?.get(unit);
  }

  function read(text: string): number {
    const parts = partsOf(text);
    if (!parts) return free.test(text) ? 0 : NaN;
    const { before, unit, rest } = parts;
    const value = digitsOf(parts);
    const end = rest ? endOf(parts) : undefined;
    // `$900-1.2k` does not start at $900k.
    const sharedFactor =
      end && value <= digitsOf(end) ? factorOf({ ...end, currency: parts.currency }) : undefined;
    // `1h 30m`
    const smaller = factors?.has(unit) && /^ ?\d/.test(rest) ? read(rest.trim()) || 0 : 0;
    const negative =
      /[-▼↓]/.test(before) || (before.includes('(') && rest.endsWith(')')) || /[▼↓]$/.test(rest);
    return (negative ? -1 : 1) * (value * (factorOf(parts) ?? sharedFactor ?? 1) + smaller);
  }
  return factors ? (text) => read(withoutFraction(text)) : () => NaN;
}
