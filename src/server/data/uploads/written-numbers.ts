import { withoutNoise } from '../../../../registry/cells.js';
import { plainText } from '../../../data/read-number.js';

export type DecimalMark = '.' | ',';

/** A number as a spreadsheet saves it, such as `(1,234.50)`, `12,5 %` or `45-`. */
export interface WrittenNumber {
  negative: boolean;
  digits: string;
  exponent: string;
  /** A currency, `%` or nothing. */
  unit: string;
}

const unit = String.raw`[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|kr\.?|[円元]`;
const shape = new RegExp(
  String.raw`^(\()?([-+]?) ?(${unit})? ?([-(]?)(\d[\d.,' ]{0,40}?|[.,]\d+)([eE][-+]?\d{1,3})? ?(${unit}|%)?(\)|-)? ?(${unit})?$`,
  'u',
);

/** The digits that each decimal mark allows: in one piece, or grouped in threes or as in India. */
const fitting: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?:([,' ])\d{2,3}(?=\2))*[,' ]\d{3})(\.\d+)?$/,
  ',': /^(\d*|[1-9]\d{0,2}(?:([.' ])\d{3}(?=\2))*[.' ]\d{3})(,\d+)?$/,
};

export const fitsMark = ({ digits }: WrittenNumber, mark: DecimalMark): boolean => fitting[mark].test(digits);

/** `007` is a code, and `+4930123456` a telephone number. */
export const isCode = (text: string): boolean => /^(0\d+|\+\d{8,})$/.test(text);

export function readWrittenNumber(text: string): WrittenNumber | undefined {
  if (/^\d+(\.\d+)?$/.test(text)) return { negative: false, digits: text, exponent: '', unit: '' };
  const match = text.length < 64 && shape.exec(plainText(text));
  if (!match) return undefined;
  const [, open, sign, before, inner, digits, exponent = '', after, end, last] = match;
  if ((!!open || inner === '(') !== (end === ')')) return undefined;
  const number = {
    negative: !!(sign === '-' || inner || end),
    digits: digits!,
    exponent,
    unit: before ?? after ?? last ?? '',
  };
  return fitsMark(number, '.') || fitsMark(number, ',') ? number : undefined;
}

/** A percentage becomes a fraction, as a workbook holds it. More digits than a float holds stay text. */
export function valueOf(
  { negative, digits, exponent, unit }: WrittenNumber,
  mark: DecimalMark,
): number | string {
  const plain = mark === '.' ? digits.replace(/[,' ]/g, '') : digits.replace(/[.' ]/g, '').replace(',', '.');
  const text = (negative ? '-' : '') + plain + exponent;
  if (unit === '%') return withoutNoise(+text / 100);
  return (!exponent && /^\d{14}/.test(plain) && `${+text}` !== text) || !isFinite(+text) ? text : +text + 0;
}
