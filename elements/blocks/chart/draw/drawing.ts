import type { CSSResult } from 'lit';
import type { Model, Series } from '../model.js';
import type { Font } from './text.js';

/** The space that a chart is drawn in, and its font. */
export interface Canvas extends Font {
  width: number;
  height: number;
}

/** What the tooltip says of one label, slice or cell, and how the plot marks it. */
export interface Reading {
  x: number;
  y: number;
  title: string;
  entries: { color?: string; name: string; text: string }[];
  marker: unknown;
}

export interface Drawing {
  marks: unknown;
  /** The height that it needs, if its canvas may be too low. */
  minHeight?: number | undefined;
  /** For each label, its place among the chart's choices, or -1 if it cannot be picked. */
  choices: number[];
  /** A grid has a row of readings for each series. Other charts have one reading for each label. */
  rows?: number;
  /** The reading at a point, or -1. */
  nearest(x: number, y: number): number;
  read(at: number): Reading;
  /** Marks a picked label, if that differs from the marker of its reading. */
  markPicked?(label: number): unknown;
}

export interface LegendEntry {
  name: string;
  color: string;
  /** The class and the data of a path in a square of 12. By default, a swatch. */
  symbol?: [className: string, data: string] | undefined;
  /** Figures that follow the name. */
  figures?: string[];
  /** The series that it switches on and off. */
  series?: Series;
}

export interface Picture {
  draw(canvas: Canvas): Drawing;
  legend: LegendEntry[];
  /** Styles of its own, and the class that they need on the box around the plot and the legend. */
  look?: { className: string; styles: CSSResult } | undefined;
}

/** One `chart_type`. It gives nothing until the code that it needs has loaded. */
export type Kind = (model: Model) => Picture | undefined;

export const shownSeries = ({ series }: Model): Series[] => series.filter(({ hidden }) => !hidden);

/** A label as a tooltip's title. */
export const titleAt = ({ labels, time }: Model, at: number): string =>
  time?.writeFull(labels[at]!) ?? labels[at]!;

/** The value of each series at one label. */
export const entriesAt = (model: Model, at: number): Reading['entries'] =>
  shownSeries(model).map(({ color, name, write, values: { [at]: value } }) => ({
    color,
    name,
    text: value == null ? '–' : write(value),
  }));

/** One series needs no legend. */
export const seriesLegend = (
  { series: all }: Model,
  symbolOf?: (series: Series) => LegendEntry['symbol'],
): LegendEntry[] =>
  all.length > 1
    ? all.map((series) => ({
        name: series.name || `${series.index + 1}`,
        color: series.color,
        symbol: symbolOf?.(series),
        series,
      }))
    : [];
