import { max, range } from 'd3-array';
import { spanOf, valueAxis, withTicks, type AxisValues, type Span, type ValueAxis } from '../draw/scales.js';
import type { Side } from './layers.js';

/** An axis whose round ticks lie on the grid lines of `other`. Where both reach zero, they do so on one line. */
export function alignedAxis(values: AxisValues, other: ValueAxis): ValueAxis {
  const [low, high] = spanOf(values);
  const count = Math.max(1, other.ticks.length - 1);
  const zeroAt = other.ticks.findIndex(({ value }) => !value);
  const sharesZero = zeroAt > 0 && zeroAt < count && low <= 0 && high >= 0;
  const magnitude = 10 ** Math.floor(Math.log10((high - low) / count));
  const domainFor = (step: number): Span => {
    const first = sharesZero ? -zeroAt : Math.floor(low / step + 1e-9);
    return [first * step, (first + count) * step];
  };
  const steps = [1, 10, 100].flatMap((power) =>
    [1, 2, 2.5, 4, 5].map((factor) => factor * power * magnitude),
  );
  const covers = (step: number): boolean =>
    domainFor(step)[0] <= low + step * 1e-9 && domainFor(step)[1] >= high - step * 1e-9;
  const step = steps.find(covers);
  if (!step) return valueAxis(values)(count);
  const domain = domainFor(step);
  const first = Math.round(domain[0] / step);
  return withTicks(
    domain,
    range(count + 1).map((at) => +((first + at) * step).toPrecision(14)),
    values,
  );
}

/** Many bars that have an axis to themselves, as a stock's volume does, keep low and faint so that the line shows. */
export function keepBarsLow(sides: Side[]): void {
  const own = sides.filter(({ layers }) => layers.some(({ series }) => series.mark === 'bar'));
  const { layers = [], axis } = own.length === 1 ? own[0]! : {};
  const [layer] = layers;
  if (layers.length !== 1 || layer!.top.length <= 16) return;
  axis!.lists.push([(max(layer!.top) ?? 0) * 2.5]);
  layer!.color += ' faint';
}
