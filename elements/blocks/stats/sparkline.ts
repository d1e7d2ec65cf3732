import { extent } from 'd3-array';
import { html, nothing } from 'lit';

/** More points than this would not be seen, so each stretch of a longer series is drawn as its least and greatest. */
const mostStretches = 100;

export function renderSparkline(given: readonly number[] | undefined): unknown {
  const values = Array.isArray(given) ? given.filter(Number.isFinite) : [];
  if (values.length < 2) return nothing;
  const [low, high] = extent<number>(values) as [number, number];
  const stride = Math.ceil(values.length / mostStretches);
  const points: string[] = [];
  for (let at = 0; at < values.length; at += stride) {
    const x = (100 * at) / (values.length - 1);
    for (const value of new Set(extent<number>(values.slice(at, at + stride)) as number[]))
      points.push(`${x.toFixed(1)},${(high > low ? (100 * (high - value)) / (high - low) : 50).toFixed(1)}`);
  }
  return html`<dd class="sparkline" part="sparkline" aria-hidden="true">
    <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points=${points.join(' ')} /></svg>
  </dd>`;
}
