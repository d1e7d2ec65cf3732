// What a chart shows, ready to be drawn at any size.

import type { ChartType, MarkType, Reference, Task, ValueFormat } from '../../../registry/charts/schema.js';
import type { Lazy } from '../../../registry/lazy.js';
import type { Region } from '../../../src/data/format-time.js';
import type { Phrase } from '../../base/phrase.js';

export interface Series {
  name: string;
  /** Its place among all the series, the hidden ones too. */
  index: number;
  /** The class that colours it. */
  color: string;
  /** One for each label. */
  values: (number | null)[];
  mark: MarkType;
  onRightAxis: boolean;
  format: ValueFormat;
  hidden: boolean;
  /** Writes one of its values in full, as the chart's table does. */
  write(value: number): string;
}

export interface Tick {
  value: number;
  text: string;
}

/** Reads and writes the times of one axis. */
export interface TimeScale {
  /** NaN for text that is no ISO date. */
  read(text: string): number;
  /** In just enough detail to tell it from the axis's other times. */
  writeShort(time: number): string;
  writeFull(text: string): string;
  /** About `count` round times. */
  ticks(span: [number, number], count: number): Tick[];
}

export interface Model {
  type: ChartType;
  stacked: boolean;
  horizontal: boolean;
  isFromSet: boolean;
  /** In the order in which they are drawn. */
  labels: string[];
  /** For each label, its place among the chart's choices. */
  choices: number[];
  /** The value of each label, if they are all numbers or all ISO dates. */
  positions: number[] | undefined;
  time: TimeScale | undefined;
  /** For a histogram that counted its own values. Whole numbers that each have a bin have no `edges`. */
  bins: { edges: number[] | undefined; format: ValueFormat } | undefined;
  series: Series[];
  tasks: Task[];
  references: Reference[];
  /** The titles of the axes. */
  titles: { labels: string; values: string; right: string };
  region: Region;
  say(phrase: Phrase, values?: Record<string, string>): string;
  /** Gives code that loads on first use, or nothing while it is loading. */
  use<Value>(lazy: Lazy<Value>): Value | undefined;
  /** The class that colours each of these categories. A category keeps its colour when the data changes. */
  colorsOf(categories: string[]): string[];
}
