import { max } from 'd3-array';
import { css } from 'lit';
import { formatNumber } from '../../../../src/data/format-number.js';
import { token } from '../../../base/tokens.js';
import { entriesAt, type Canvas, type Drawing, type Kind } from '../draw/drawing.js';
import { gap, maxLines, widestOf } from '../draw/label-axis.js';
import { path, rectangle, round } from '../draw/shapes.js';
import { lineHeight, maxLabelLength, text, textLines, wrap } from '../draw/text.js';
import { markWriters } from '../draw/value-text.js';
import { kindStrings } from './kinds.strings.js';

const styles = css`
  .track {
    fill: ${token('surface-sunken')};
  }
  .stage {
    fill: currentColor;
  }
`;

/** Stages as centred bars. Beside each is its value and its share of the first, and between two the conversion. */
export const kind: Kind = (model) => {
  const { labels, choices, region, say } = model;
  const { values, color, format } = model.series[0]!;
  const present = values.filter((value) => value !== null);
  const largest = max(present) || 1;

  function shareOf(at: number, whole: number | null | undefined): string {
    const share = values[at] === null || !whole ? NaN : values[at]! / whole;
    return isFinite(share)
      ? formatNumber(
          share,
          { format: 'percent', digits: share >= 0.1 || !share ? 0 : share >= 0.001 ? 1 : undefined },
          region.locale,
        )
      : '';
  }

  function draw(canvas: Canvas): Drawing {
    const { width, height, em, measure } = canvas;
    const choicesOfTexts = markWriters(format, region.locale, present).map((write) =>
      values.map((value) => (value === null ? '–' : write(value))),
    );
    const texts = choicesOfTexts.find((list) => max(list, measure)! < width / 4) ?? choicesOfTexts.at(-1)!;
    const nameRoom = Math.min(
      widestOf(labels.length, (at) => labels[at]!.slice(0, maxLabelLength), canvas),
      width * 0.32,
    );
    const names = labels.map((label) => wrap(label, nameRoom, maxLines, canvas));
    const valueRoom = Math.max(max(texts, measure)! * 1.05, measure('100%'));
    const room = Math.max(1, Math.min(width - nameRoom - valueRoom - 4 * gap, em * 64));
    const left = (width - nameRoom - valueRoom - room - 4 * gap) / 2;
    const centre = left + nameRoom + 2 * gap + room / 2;
    const link = em * 1.7;
    const band = Math.min((height + link) / labels.length, em * 7);
    const top = (height + link - band * labels.length) / 2;
    const thickness = Math.max(1, band - link);
    const topAt = (at: number): number => top + band * at;
    const halfAt = (at: number): number =>
      Math.max(values[at] ? 1 : 0, (((values[at] ?? 0) / largest) * room) / 2);

    const marks = labels.map((_, at) => {
      const [y, half] = [topAt(at), halfAt(at)];
      const [middle, right] = [y + thickness / 2, width - left];
      const conversion = at ? shareOf(at, values[at - 1]) : '';
      const corners = conversion && [
        [centre - halfAt(at - 1), y - link],
        [centre + halfAt(at - 1), y - link],
        [centre + half, y],
        [centre - half, y],
      ];
      const share = at ? shareOf(at, values[0]) : '';
      return [
        path('track', rectangle(centre - room / 2, y, room, thickness, 4)),
        corners && path(`area ${color}`, `M${corners.map((corner) => corner.map(round)).join('L')}z`),
        path(`bars ${color}`, rectangle(centre - half, y, 2 * half, thickness, 3)),
        conversion &&
          text(
            say(kindStrings.chartConverted, { share: conversion }),
            centre,
            y - link / 2,
            'middle',
            'conversion',
          ),
        textLines(names[at]!, left, middle, canvas, 'start', 'stage'),
        text(texts[at]!, right, middle - (share ? em * 0.62 : 0), 'end', 'value'),
        share && text(share, right, middle + em * 0.62, 'end'),
      ];
    });
    const rowHeight = em * Math.max(3.8, max(names, ({ length }) => length)! * lineHeight + 1);
    return {
      marks,
      minHeight: labels.length * rowHeight - link,
      choices,
      nearest: (_, y) => Math.max(0, Math.min(labels.length - 1, Math.floor((y - top + link / 2) / band))),
      read: (at) => ({
        x: centre,
        y: topAt(at) + thickness / 2,
        title: labels[at]!,
        entries: [
          ...entriesAt(model, at),
          ...[
            { name: say(kindStrings.chartOfPrevious), text: shareOf(at, values[at - 1]) },
            { name: say(kindStrings.chartOfFirst), text: at > 1 ? shareOf(at, values[0]) : '' },
          ].filter((entry) => entry.text),
        ],
        marker: path('band', rectangle(left, topAt(at), width - 2 * left, thickness, 4)),
      }),
    };
  }

  return { draw, legend: [], look: { className: 'funnel', styles } };
};
