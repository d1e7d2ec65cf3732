import type { Option } from '../../../registry/forms/field-kinds.js';

const wideCharacters = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** About how many em a label takes in a control. An estimate, so that fields are placed before they are drawn. */
export const labelWidth = (label: string): number =>
  0.47 * (label.length + (label.match(wideCharacters)?.length ?? 0));

/** A label may wrap between words, but each word needs room even in a wide font such as DejaVu Sans. */
const unbrokenWidth = (label: string): number =>
  Math.max(labelWidth(label), ...(label.match(/[!-\u2e7f]+/g) ?? []).map((word) => 1.35 * labelWidth(word)));

/** The width in em of a column that holds any one of the options, with its tick box. */
export const optionWidth = (options: Option[]): number =>
  Math.ceil(1.5 + Math.max(0, ...options.map(({ label }) => unbrokenWidth(label))));
