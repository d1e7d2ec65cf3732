/** What a unit or a magnitude multiplies by, so that 900 MB sorts below 1.2 GB. */
const factors = new Map(
  Object.entries({
    'k thousand kb km kg 千': 1e3,
    'million mn mio mb': 1e6,
    'billion bn mrd gb': 1e9,
    'trillion tn tb 万亿': 1e12,
    '万 萬': 1e4,
    '亿 億': 1e8,
    kib: 2 ** 10,
    mib: 2 ** 20,
    gib: 2 ** 30,
    tib: 2 ** 40,
    cm: 1e-2,
    'ms mm mg ml': 1e-3,
    'min mins minute minutes 分钟': 60,
    'h hr hrs hour hours 小时': 3600,
    'd day days 天': 86400,
    'week weeks 周': 604800,
    'month months 个月': 2629800,
    'year years': 31557600,
  }).flatMap(([names, factor]) => names.split(' ').map((name) => [name, factor] as const)),
);
const magnitudes: Record<string, number> = { m: 1e6, b: 1e9, t: 1e12 };

// A sign or a currency, the digits, an exponent, a unit, and whatever follows.
const shape =
  /^((?:[-+(~≈<>≤≥#\s]|[A-Z]{0,3}\p{Sc}|(?:[A-Z]{3}|kr\.?|Rs\.?|Rp)(?=[ \d]))*)(\d+(?:[.,']\d+| \d{3}(?!\d))*|[.,]\d+)(e[-+]?\d+)?( ?)(万亿|[千万萬亿億]|\p{L}*)(.*)$/u;
const grouped = /^\d{1,3}(?:\D\d{2,3})*\D\d{3}$|^\d*$/;
const currencies = /* @__PURE__ */ new Set(Intl.supportedValuesOf('currency'));

/** Full-width and Arabic digits, thin spaces and typographic signs become their ASCII forms. */
export function plainText(text: string): string {
  if (!/[^ -~]/.test(text)) return text.trim();
  return text
    .normalize('NFKC')
    .replace(/[٠-٩۰-۹]/g, (digit) => `${digit.charCodeAt(0) % 16}`)
    .replace(/[−–]/g, '-')
    .replace(/[’٬]/g, "'")
    .replace(/٫/g, '.')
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

/** The decimal mark of a column: the one that its cells prove, else the locale's. */
export function decimalMark(texts: readonly string[], locale: string): string {
  for (const text of texts) {
    const mark = provenMark(shape.exec(text)?.[2] ?? '');
    if (mark) return mark;
  }
  return (0.5).toLocaleString(locale).includes(',') ? ',' : '.';
}

/** The value of a number, price, percentage or measure as people write it, or NaN. `text` is plain text. */
export function readNumber(text: string, columnMark: string): number {
  const [, before = '', digits, exponent = '', space, unit = '', rest = ''] = shape.exec(text) ?? [];
  if (!digits) return NaN;
  const code = /[A-Z]{3}(?!\p{Sc})/u.exec(before)?.[0];
  if (code && code !== 'RMB' && !currencies.has(code)) return NaN;
  const [whole = '', fraction = '', extra] = digits.split(provenMark(digits) ?? columnMark);
  if (extra !== undefined || !grouped.test(whole)) return NaN;

  const value = Number(`${whole.replace(/\D/g, '')}.${fraction.replace(/\D/g, '')}${exponent}`);
  const negative = before.includes('-') || (before.includes('(') && rest.endsWith(')'));
  // `5M` and `$5m` are millions, but `5 m` is metres and `512 B` is bytes.
  const name = unit.toLowerCase();
  const isMagnitude = name.length === 1 && (/\p{Sc}|[A-Z]/u.test(before + rest) || (!space && unit !== name));
  const factor = (isMagnitude && magnitudes[name]) || (factors.get(name) ?? (rest[0] === '%' ? 0.01 : 1));
  return (negative ? -value : value) * factor;
}
