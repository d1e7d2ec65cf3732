import { html, nothing } from 'lit';
import { percentOf, progress } from '../../../registry/blocks/progress.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { widthOf } from '../../base/columns.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { drawing } from '../../shared/icons/icon.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import { timelineStrings } from '../timeline/timeline.strings.js';
import { progressStrings } from './progress.strings.js';
import { progressStyles, stepLayouts, stepWidths } from './progress.styles.js';

/** The room that a step needs beside others, in em: for its longest word, and for all its words on three lines. */
function roomFor(step: string): number {
  const words = step.split(/\s|(?=[\u2e80-\ud7af])/, 30).map(widthOf);
  return 0.52 * Math.max(7, widthOf(step) / 2.5, ...words);
}

/**
 * Progress toward a goal, or through steps.
 *
 * @csspart base
 * @csspart title
 * @csspart percent
 * @csspart track
 * @csspart bar
 * @csspart step - It also has the name of its state: `done`, `current` or `upcoming`.
 * @csspart caption
 */
export class GenuiProgress extends blockElement(progress) {
  static override styles = [baseStyles, iconStyles, progressStyles, stepLayouts];

  protected override render(): unknown {
    const { title, value, max, steps } = this;
    if (typeof value !== 'number' || !Number.isFinite(value)) return nothing;
    const heading = title
      ? html`<h3 class="title" part="title"><bdi>${inline(this, title)}</bdi></h3>`
      : nothing;
    const counted =
      max &&
      max !== 100 &&
      max !== 1 &&
      !steps?.length &&
      this.say(progressStrings.progressOf, { value, max });
    const caption = this.caption ? inline(this, this.caption) : counted;
    const note = caption ? html`<p class="muted" part="caption"><bdi>${caption}</bdi></p>` : nothing;
    // With no title, the caption names the bar.
    const [above, below] = title || steps?.length ? [heading, note] : [note, nothing];
    return this.whenLoaded(
      html`<div class="section" part="base" title="">
        ${steps?.length ? [heading, this.#steps(steps, Math.floor(value))] : this.#bar(above, percentOf(value, max || undefined))}
        ${below}
      </div>`,
    );
  }

  #bar(heading: unknown, percent: number): unknown {
    const text = (percent / 100).toLocaleString(this.environment.locale, { style: 'percent' });
    const filled = Math.max(0, Math.min(100, percent));
    return html`<div class="line">
        ${heading}<bdi class="percent" part="percent" aria-hidden="true">${text}</bdi>
      </div>
      <div
        class="track"
        part="track"
        role="progressbar"
        aria-label=${withoutMarks(this, this.title) || this.say(progressStrings.progress)}
        aria-valuenow=${filled}
        aria-valuetext=${text}
      >
        <div class="bar" part="bar" .style=${`width:${filled}%`}></div>
      </div>`;
  }

  #steps(steps: string[], current: number): unknown {
    const items = steps.map((step, at) => {
      const state = at + 1 < current ? 'done' : at + 1 === current ? 'current' : 'upcoming';
      return html`<li
        class=${state}
        part="step ${state}"
        aria-current=${state === 'current' ? 'step' : nothing}
      >
        <span class="marker" aria-hidden="true"
          >${state === 'done' ? drawing('M20 6 9 17l-5-5') : at + 1}</span
        >
        <bdi>${inline(this, step)}</bdi>
        ${state === 'done' ? html`<span class="visually-hidden">${this.say(timelineStrings.statusDone)}</span>` : nothing}
      </li>`;
    });
    const needed =
      steps.length * steps.reduce((most, step) => Math.max(most, roomFor(`${withoutMarks(this, step)}`)), 0);
    const fit = `from-${stepWidths.find((width) => width >= needed) ?? 'none'}`;
    return html`<ol class=${fit} role="list">
      ${items}
    </ol>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-progress': GenuiProgress;
  }
}
