import type { Kind } from '../draw/drawing.js';
import { isWordUnit, tickWriter } from '../draw/value-text.js';
import { cartesian } from './cartesian.js';
import { kindStrings } from './kinds.strings.js';

/** Bars that touch. What was counted runs along the bottom, so its name, its unit and its references go there. */
export const kind: Kind = (model) => {
  const { bins, series, titles, region, say } = model;
  if (!bins) return cartesian(model, { edges: undefined });
  const { edges, format } = bins;
  const write = tickWriter(format, region.locale, edges ?? []);
  const texts = edges?.map(write);
  const name = titles.labels || (series.length === 1 ? series[0]!.name : '');
  const unit = isWordUnit(format.unit) && !name.includes(format.unit!) ? format.unit : '';
  const hasOwnTitle = titles.values && titles.values !== series[0]!.name;
  const count = say(kindStrings.chartCount);
  return cartesian(
    {
      ...model,
      ...(edges && {
        labels: model.labels.map((_, at) => `${texts![at]} – ${texts![at + 1]}`),
        positions: model.labels.map((_, at) => edges[at]! / 2 + edges[at + 1]! / 2),
      }),
      series: series.length === 1 ? [{ ...series[0]!, name: count }] : series,
      references: model.references.map(({ value, ...rest }) => ({ at: `${value ?? ''}`, ...rest })),
      titles: {
        ...titles,
        labels: name && unit ? `${name} (${unit})` : name || unit!,
        values: hasOwnTitle ? titles.values : count,
      },
    },
    { edges: texts },
  );
};
