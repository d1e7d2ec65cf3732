import type { ValueFormat } from '../../../../registry/charts/schema.js';
import { withUnit } from '../../../../registry/with-unit.js';
import { formatNumber, numberFormatter, type ShowNumber } from '../../../../src/data/format-number.js';

export type WriteValue = (value: number) => string;

/** A sign such as `%` or `$` stays with each figure. A word such as `kg` is said once. */
export const isWordUnit = (unit = ''): boolean => !!unit && !/^([%‰°×x]$|\p{Sc})/u.test(unit);

const unitOf = ({ format, unit }: ValueFormat): string | undefined =>
  format === 'percent' && unit === '%' ? '' : unit;

const withSign = (figure: string, format: ValueFormat): string =>
  isWordUnit(format.unit) ? figure : withUnit(figure, unitOf(format));

/** Writes any of `values` in full, with its unit. Finding their precision takes time, so that waits for the first use. */
export function valueWriter(
  format: ValueFormat,
  locale: string,
  values: readonly (number | null)[],
): WriteValue {
  let show: ShowNumber | undefined;
  return (value) => withUnit((show ??= numberFormatter(format, locale, values))(value), unitOf(format));
}

/** The ways to write `values` on their marks, the best first: in full, and then short, as in $1.2M. */
export function markWriters(format: ValueFormat, locale: string, values: number[]): WriteValue[] {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const isPercent = format.format === 'percent';
  const isWhole = !isPercent && values.every(Number.isInteger);
  const full = numberFormatter(
    { ...format, digits: format.digits ?? (isWhole ? 0 : undefined) },
    locale,
    values,
  );
  const short: WriteValue = (value) => {
    const size = Math.abs(value) * (isPercent ? 100 : 1);
    const digits = size < 1000 && (isWhole || size >= 10) ? 0 : undefined;
    return formatNumber(+value.toPrecision(3), { ...format, compact: true, digits }, locale);
  };
  return (format.compact || largest >= (values.length > 6 ? 1e5 : 1e6) ? [short] : [full, short]).map(
    (write) => (value) => withSign(write(value), format),
  );
}

/** Writes round values that are evenly spaced, each with no more digits than their step has. */
export function tickWriter(format: ValueFormat, locale: string, ticks: number[]): WriteValue {
  const scaled = ticks.map((tick) => Math.abs(tick) * (format.format === 'percent' ? 100 : 1));
  const fits = (round: (tick: number) => string): boolean =>
    scaled.every((tick) => Math.abs(+round(tick) - tick) <= tick * 1e-14);
  const compact = Math.max(...scaled) >= 1e4 && fits((tick) => tick.toPrecision(3));
  const digits = [...Array(13).keys()].find((count) => fits((tick) => tick.toFixed(count)));
  return (value) => {
    const style =
      compact && Math.abs(value) >= 1000
        ? { compact, digits: undefined }
        : { compact: false, digits: value ? digits : 0 };
    return withSign(formatNumber(value, { ...format, ...style }, locale), format);
  };
}
