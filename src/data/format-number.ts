import { isDecimal, withoutNoise } from '../../registry/cells.js';
import type { Cell, NumberStyle } from '../../registry/definition.js';
import { precisionOf, type DigitRange } from './precision.js';

/** Shows a number, or one that is written as decimal text. Any other text stays as it is. */
export type ShowNumber = (value: number | string) => string;

const mostFormats = 200;
const formats = new Map<string, Intl.NumberFormat>();

/** Making an `Intl.NumberFormat` is slow, so each is kept. */
export function intlNumberFormat(locale: string, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  const key = locale + JSON.stringify(options);
  if (formats.size > mostFormats) formats.clear();
  return formats.get(key) ?? formats.set(key, new Intl.NumberFormat(locale, options)).get(key)!;
}

const isNumber = (cell: Cell | undefined): cell is number | string =>
  typeof cell === 'string' ? isDecimal(cell) : Number.isFinite(cell);

/** A `currency` alone is enough to make the values prices. */
const formatOf = ({ format, currency }: NumberStyle): string => format ?? (currency ? 'currency' : 'number');

function unitOptions(style: NumberStyle): Intl.NumberFormatOptions {
  const { currency = '' } = style;
  if (formatOf(style) === 'percent') return { style: 'percent' };
  return formatOf(style) === 'currency' && /^[a-z]{3}$/i.test(currency)
    ? { style: 'currency', currency }
    : {};
}

function digitRange(style: NumberStyle, locale: string): DigitRange {
  if (formatOf(style) === 'percent') return { least: 0, exact: 2, usual: 1 };
  if (formatOf(style) !== 'currency') return { least: 0, exact: 6, usual: 2 };
  const options = unitOptions(style);
  const cents = options.currency
    ? intlNumberFormat(locale, options).resolvedOptions().maximumFractionDigits!
    : 2;
  return { least: cents, exact: cents, usual: cents };
}

/**
 * The one way to show numbers. `column` is all the values that will be shown side by side, which then share one
 * number of decimals. For a figure that stands alone, use `formatNumber`.
 */
export function numberFormatter(
  style: NumberStyle,
  locale: string,
  column: readonly (Cell | undefined)[],
): ShowNumber {
  if (!column.length) return (value) => formatNumber(value, style, locale);
  const scale = formatOf(style) === 'percent' ? 100 : 1;
  const given = Number.isFinite(style.digits)
    ? Math.min(Math.max(Math.round(style.digits!), 0), 20)
    : undefined;
  const values: number[] = [];
  let largest = 0;
  for (const cell of column) {
    if (!isNumber(cell)) continue;
    values.push(+cell * scale);
    largest = Math.max(largest, Math.abs(+cell));
  }
  // A loan that is paid off leaves a balance such as 1.862645149e-9. Only among other tiny numbers is that a figure.
  const isResidue = (value: number): boolean =>
    value !== 0 &&
    Math.abs(value) < 1e-6 &&
    +value.toPrecision(9) !== withoutNoise(value) &&
    (largest >= 1 || formatOf(style) !== 'number');
  const digits =
    given ??
    precisionOf(
      values.filter((value) => !isResidue(value)),
      digitRange(style, locale),
    );

  // What rounds to zero has no sign.
  const shared = { ...unitOptions(style), signDisplay: 'negative' } as const;
  const fixed = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const short = { maximumSignificantDigits: 3 };
  const usual = intlNumberFormat(locale, { ...shared, ...fixed });

  function formatFor(size: number): Intl.NumberFormat {
    if (size >= 1e21 || (size && size < 1e-9 && given === undefined))
      return intlNumberFormat(locale, { ...shared, notation: 'scientific', maximumSignificantDigits: 6 });
    if (style.compact && size >= 1000)
      return intlNumberFormat(locale, {
        ...shared,
        notation: 'compact',
        ...(given === undefined ? short : fixed),
      });
    // A unit price such as 0.0004 must not read as nothing.
    const wouldVanish = size && size * 10 ** digits < 0.5 && given === undefined;
    return wouldVanish ? intlNumberFormat(locale, { ...shared, ...short }) : usual;
  }

  return (value) => {
    if (!isNumber(value)) return `${value}`;
    if (isResidue(+value * scale)) return usual.format(0);
    // Given decimal text, Intl keeps every digit, and rounds 1.005 up as people do.
    const text = typeof value === 'number' ? `${withoutNoise(value)}` : value;
    const size = Math.abs(+value) * scale;
    const isLongInteger = typeof value === 'string' && size >= 1e21 && !value.includes('e') && !style.compact;
    return (isLongInteger ? usual : formatFor(size)).format(text as `${number}`);
  };
}

/** Shows one figure, as a column that held only that figure would. */
export const formatNumber = (value: number | string, style: NumberStyle, locale: string): string =>
  numberFormatter(style, locale, [value])(value);
