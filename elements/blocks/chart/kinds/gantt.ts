import { extent } from 'd3-array';
import { dayLength } from '../../../../src/data/clock.js';
import type { Canvas, Drawing, Kind } from '../draw/drawing.js';
import { frameOf, readByLabel } from '../draw/frame.js';
import { unitOf, valueAxis, type AxisMaker, type Span } from '../draw/scales.js';
import { path, rectangle, round } from '../draw/shapes.js';
import { drawReferences, referenceValues } from '../marks/references.js';
import { taskStrings } from '../task.strings.js';

/** Tasks as spans on a time axis, in the colour of their group. One with a single date is a milestone. */
export const kind: Kind = (given) => {
  const { tasks, time, region, say } = given;
  const read = (text: string | undefined): number => (text ? (time?.read(text) ?? Number(text)) : NaN);
  const write = (text: string): string => time?.writeFull(text) ?? text;
  const areDays =
    !!time && tasks.every(({ start, end }) => !(read(start) % dayLength) && !(read(end) % dayLength));

  /** A task lasts through the day, or the month, in which it ends. */
  function readEnd(text: string): number {
    const end = new Date(read(text));
    return !areDays
      ? read(text)
      : text.length === 7
        ? end.setUTCMonth(end.getUTCMonth() + 1)
        : +end + dayLength;
  }

  const spans = tasks.map(({ start, end }): Span => {
    const isMilestone = !start || !end || (start === end && !(areDays && start.length === 7));
    const moment = read(start || end) + (areDays ? dayLength / 2 : 0);
    return isMilestone ? [moment, moment] : [read(start), readEnd(end)];
  });
  const groups = [...new Set(tasks.map(({ group = '' }) => group))];
  const colors = given.colorsOf(groups);
  const colorAt = (at: number): string => colors[groups.indexOf(tasks[at]!.group ?? '')]!;

  // Dates are this chart's values, so a reference at a date is one at a value.
  const references = given.references.flatMap(({ label, value, at, to }) => {
    const start = at ? read(at) : time ? NaN : value!;
    return isFinite(start) ? { label, value: start, to: to && `${readEnd(to)}` } : [];
  });
  const model = {
    ...given,
    references,
    time: undefined,
    titles: { labels: '', values: given.titles.labels, right: '' },
  };
  const values = [...spans.flat(), ...referenceValues(model)].filter(isFinite);
  const [first = 0, last = 0] = extent(values);
  const margin = (last - first) * 0.02 || dayLength;
  const domain: Span = [first - margin, last + margin];
  const unit = unitOf([values]);
  const left: AxisMaker = time
    ? (count) => ({ domain, unit, ticks: time.ticks(domain, count) })
    : valueAxis({
        lists: [values.map((value) => value / unit)],
        fromZero: false,
        unit,
        locale: region.locale,
      });

  function draw(canvas: Canvas): Drawing {
    const frame = frameOf(
      model,
      { left, banded: true, turns: 'always', rowHeight: 2.2, valueRoom: () => [6, 6] },
      canvas,
    );
    const thickness = Math.min(frame.band * 0.6, canvas.em * 1.7);
    const marks = spans.map(([start, end], at) => {
      if (isNaN(start)) return '';
      const [from, to, y] = [frame.left.at(start / unit), frame.left.at(end / unit), frame.labelAt(at)];
      const half = round(Math.min(8, thickness / 2));
      const data =
        start === end
          ? `M${round(from)},${round(y - half)}l${half},${half}l${-half},${half}l${-half},${-half}z`
          : rectangle(from, y - thickness / 2, Math.max(2, to - from), thickness, 4);
      return path(`bars ${colorAt(at)}`, data);
    });
    const [under, over] = drawReferences(model, frame, canvas);
    const readings = readByLabel(model, frame, (at) => {
      const { start, end, group } = tasks[at]!;
      const entries = [
        group && { color: colorAt(at), name: group, text: '' },
        start && { name: say(taskStrings.chartStart), text: write(start) },
        end && { name: say(taskStrings.chartEnd), text: write(end) },
      ];
      return { entries: entries.filter((entry) => !!entry) };
    });
    return { ...readings, marks: [under, frame.axes, marks, over] };
  }

  return {
    draw,
    legend: groups.length > 1 ? groups.flatMap((name, at) => (name ? { name, color: colors[at]! } : [])) : [],
  };
};
