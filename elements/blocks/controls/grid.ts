import { kindNameOf, optionsOf, type Field } from '../../../registry/forms/field-kinds.js';
import { isStacked } from '../../shared/fields/choice-controls.js';
import { labelClass } from '../../shared/fields/control.js';
import { labelWidth, optionWidth } from '../../shared/fields/option-width.js';

/** The least width of a block, in em, that has room for two, three and four columns. */
export const gridWidths = [18, 31, 42];
export const columnGap = 1.5;

/** One, two, three and four columns each take a whole number of tracks. */
export const tracks = 12;

interface Packing {
  /** The tracks that each field takes. */
  spans: number[];
  /** The tracks that are left over after each field, if it ends a row. */
  spare: number[];
  cost: number;
}

/** The width in em that a field needs, where that may be more than a column. */
function widthOf(field: Field): number {
  if (labelClass(field) !== 'label') return Infinity;
  const options = optionsOf(field);
  switch (kindNameOf(field)) {
    case 'textarea':
      return Infinity;
    case 'datetime':
      return 14;
    case 'rating':
      return 2.25 * options.length;
    case 'segmented':
      return options.reduce((sum, { label }) => sum + labelWidth(label) + 1.5, 0);
    case 'radio':
    case 'multiselect':
      return isStacked(options, field) ? Infinity : options.length * (optionWidth(options) + 1);
    default:
      return 0;
  }
}

function pack(needs: number[], width: number, columns: number): Packing {
  const pitch = (width + columnGap) / columns;
  const spans = needs.map((need) => Math.min(columns, Math.ceil((need + columnGap) / pitch)));
  let [used, cost] = [0, 0];
  const spare = spans.map((span, at) => {
    used += span;
    if (used + (spans[at + 1] ?? Infinity) <= columns) return 0;
    const left = columns - used;
    // A row costs one, and a row that is mostly empty costs more than a few full ones.
    cost += 1 + left ** 2;
    used = 0;
    return left;
  });
  const inTracks = (count: number): number => (count * tracks) / columns;
  return { spans: spans.map(inTracks), spare: spare.map(inTracks), cost };
}

/**
 * For each of `gridWidths`, the tracks that each field takes, in the equal columns that give the fewest and fullest rows.
 * Where fields come and go, the columns are fixed, so that the slider which the reader is dragging keeps its size.
 */
export function gridsFor(fields: Field[], branching: boolean): number[][] {
  const needs = fields.map(widthOf);
  return gridWidths.map((width, tier) => {
    const most = tier + 2;
    if (branching) return pack(needs, width, Math.min(most, 3)).spans;
    const candidates = Array.from({ length: most }, (_, fewer) => pack(needs, width, most - fewer));
    const { spans, spare } = candidates.reduce((best, one) => (one.cost < best.cost ? one : best));
    return spans.map((span, at) => span + spare[at]!);
  });
}
