import { extent, max, range } from 'd3-array';
import { svg } from 'lit';
import { titleAt, type Canvas, type Drawing, type Kind } from '../draw/drawing.js';
import { titled } from '../draw/frame.js';
import { gap, labelAxis } from '../draw/label-axis.js';
import { linear } from '../draw/scales.js';
import { path, rectangle } from '../draw/shapes.js';
import { text, truncate } from '../draw/text.js';
import { markWriters, valueWriter } from '../draw/value-text.js';
import { heatmapStyles } from './heatmap.styles.js';

/** The cells of one shade are one path. */
const shades = 24;
const maxWrittenCells = 600;
const keySteps = 6;

/** A grid with a row for each series. The further a value is from the least, or from zero if signs differ, the stronger its colour. */
export const kind: Kind = (model) => {
  const { labels, choices, series: rows, titles, region } = model;
  const { format } = rows[0]!;
  const present = rows.flatMap(({ values }) => values.filter((value) => value !== null));
  const [least = 0, most = 0] = extent(present);
  const diverges = least < 0 && most > 0;
  const ramp = linear(diverges ? [0, Math.max(-least, most) / 2] : [least / 2, most / 2], [0, 1]);
  const opacityOf = (value: number): number =>
    0.08 + (0.92 * Math.round(ramp((diverges ? Math.abs(value) : value) / 2) * shades)) / shades;
  const colorOf = (value: number): string => (diverges && value < 0 ? 'loss' : 'color-1 shade-0');
  const write = valueWriter(format, region.locale, present);
  const writers = markWriters(format, region.locale, present);
  const cell = (data: string, value: number): unknown =>
    svg`<path class="cells ${colorOf(value)}" fill-opacity=${opacityOf(value)} d=${data} />`;

  /** The scale, from the least value to the greatest, at the top right. */
  function drawKey({ width, em, measure }: Canvas): unknown {
    const [low, high] = [least, most].map(writers.at(-1)!) as [string, string];
    const start = width - measure(high) - 6 - keySteps * em;
    const swatches = range(keySteps).map((step) => {
      const share = step / (keySteps - 1);
      return cell(
        rectangle(start + step * em, em * 0.2, em - 1, em * 0.8, 2),
        least * (1 - share) + most * share,
      );
    });
    return svg`<g class="key">${text(low, start - 6, em * 0.6, 'end')}${swatches}${text(high, width, em * 0.6, 'end')}</g>`;
  }

  function draw(canvas: Canvas): Drawing {
    const { width, height, em, measure } = canvas;
    const { floor, titles: axisTitles } = titled(
      truncate(titles.values, width - em * 14, canvas),
      '',
      titles.labels,
      canvas,
    );
    const names = rows.map(({ name }) => truncate(name, width * 0.3, canvas));
    const left = max(names, measure)! + gap;
    const across = labelAxis(model, [left, width], { banded: true }, canvas);
    const { band, labelAt } = across;
    const top = em * 2;
    const rowHeight = Math.min((floor - across.height - top) / rows.length, em * 8);
    const bottom = top + rowHeight * rows.length;
    const parting = band > 8 ? 2 : 0;
    const boxAt = (row: number, column: number, rowCount = 1): string =>
      rectangle(
        labelAt(column) - (band - parting) / 2,
        top + row * rowHeight + 1,
        Math.max(1, band - parting),
        rowCount * rowHeight - 2,
        parting * 1.5,
      );

    // Of the columns that share a pixel, one is drawn.
    const columns = range(0, labels.length, Math.ceil(1 / band));
    const cells = rows.flatMap(({ values }, row) =>
      columns.flatMap((column) => (values[column] === null ? [] : { row, column, value: values[column]! })),
    );
    const byShade = new Map<string, { value: number; data: string }>();
    for (const { row, column, value } of cells) {
      const key = colorOf(value) + opacityOf(value);
      byShade.set(key, { value, data: (byShade.get(key)?.data ?? '') + boxAt(row, column) });
    }
    const scale = band < em * 3.6 ? 0.85 : 1;
    const writeCell =
      cells.length <= maxWrittenCells &&
      writers.find((writer) => cells.every(({ value }) => measure(writer(value)) * scale + 5 <= band));
    const figures = (writeCell ? cells : []).map(({ row, column, value }) => {
      const ground = opacityOf(value) > 0.76 ? 'on-strong' : opacityOf(value) > 0.6 ? 'on-medium' : '';
      return text(
        (writeCell as typeof write)(value),
        labelAt(column),
        top + (row + 0.5) * rowHeight,
        'middle',
        `figure ${ground}`,
      );
    });
    const clamp = (index: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(index)));

    return {
      marks: [
        axisTitles,
        least < most ? drawKey(canvas) : '',
        names.map((name, row) => text(name, left - gap, top + (row + 0.5) * rowHeight, 'end')),
        [...byShade.values()].map(({ data, value }) => cell(data, value)),
        svg`<g font-size=${em * scale}>${figures}</g>`,
        across.draw(bottom - em * 0.3),
      ],
      minHeight: height - floor + across.height + top + rows.length * em * 1.8,
      choices,
      rows: rows.length,
      nearest: (x, y) =>
        clamp((y - top) / rowHeight, rows.length) * labels.length + clamp((x - left) / band, labels.length),
      read(at) {
        const [row, column] = [Math.floor(at / labels.length), at % labels.length];
        const {
          name,
          values: { [column]: value },
        } = rows[row]!;
        return {
          x: labelAt(column),
          y: top + (row + 0.5) * rowHeight,
          title: titleAt(model, column),
          entries: [{ name, text: value == null ? '–' : write(value) }],
          marker: path('outline', boxAt(row, column)),
        };
      },
      markPicked: (column) => path('outline', boxAt(0, column, rows.length)),
    };
  }

  return { draw, legend: [], look: { className: 'heatmap', styles: heatmapStyles } };
};
