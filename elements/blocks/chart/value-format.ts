import { withUnit } from '../../shared/with-unit.js';

/** How a chart writes its values. */
export interface ValueFormat {
  style?: 'number' | 'currency' | 'percent' | undefined;
  currency?: string | undefined;
  unit?: string | undefined;
}

const isPrice = ({ style, currency = '' }: ValueFormat): boolean =>
  style === 'currency' && /^[a-z]{3}$/i.test(currency);

export function numberFormatter(
  format: ValueFormat,
  locale: string,
  digits: Intl.NumberFormatOptions,
): (value: number) => string {
  const { style, currency, unit } = format;
  const intl = new Intl.NumberFormat(locale, {
    ...(isPrice(format) && { style: 'currency', currency }),
    ...(style === 'percent' && { style }),
    ...digits,
  });
  return (value) => withUnit(intl.format(value), style === 'percent' && unit === '%' ? '' : unit);
}

/** A value with all of its digits. */
export function valueText(value: number, format: ValueFormat, locale: string): string {
  const size = Math.abs(value);
  const notation = size >= 1e21 || (size && size < 1e-6) ? 'scientific' : 'standard';
  const inCents = isPrice(format) && value % 1 && +value.toFixed(2) === value;
  const maximumSignificantDigits = Number.isSafeInteger(value) ? 16 : 13;
  return numberFormatter(
    format,
    locale,
    inCents ? { minimumFractionDigits: 2 } : { notation, maximumSignificantDigits },
  )(value);
}
