import { html, nothing } from 'lit';
import { isNumbered, timeline, type Step } from '../../../registry/blocks/timeline.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { widthOf } from '../../base/columns.js';
import { inline } from '../../markdown/inline.js';
import { drawing, iconNamed } from '../../shared/icons/icon.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import { eachItem, listSection, listStyles } from '../../shared/list.js';
import { timelineStrings } from './timeline.strings.js';
import { timelineStyles } from './timeline.styles.js';

/** Each status, with the other words that models use for it. Any other status is shown as written. */
const statuses = [
  { name: 'done', words: /^(done|completed?|finished|success)$/i, phrase: timelineStrings.statusDone },
  { name: 'current', words: /^(current|active|in.?progress)$/i, phrase: timelineStrings.statusCurrent },
  { name: 'upcoming', words: /^(upcoming|to.?do|not.?started)$/i, phrase: timelineStrings.statusUpcoming },
  { name: 'failed', words: /^(failed|error)$/i, phrase: timelineStrings.statusFailed },
];

const statusMarks: Record<string, string> = { done: 'M20 6 9 17l-5-5', failed: 'M18 6 6 18M6 6l12 12' };

/** Where times stand, by the widest of them. */
function timePlace(items: readonly Step[]): string {
  if (!items[0]?.time) return '';
  const width = Math.max(...items.slice(0, 100).map(({ time = '' }) => widthOf(`${time}`)));
  return width <= 6 ? 'timed short' : width <= 11 ? 'timed medium' : width <= 19 ? 'timed long' : '';
}

/**
 * Events in order. Steps with no time or status are numbered.
 *
 * @csspart base
 * @csspart title
 * @csspart item
 * @csspart marker
 * @csspart time
 * @csspart status
 * @csspart description
 */
export class GenuiTimeline extends blockElement(timeline) {
  static override styles = [baseStyles, listStyles, iconStyles, timelineStyles];

  /** Once items stream in, their times stay where the first ones stood. */
  #streamedPlace: string | undefined;

  protected override render(): unknown {
    const numbered = isNumbered(this.items ?? []);
    const [first] = this.items ?? [];
    if (this.status.streaming && first) this.#streamedPlace ??= timePlace(this.items!);
    const classes = `list ${this.#streamedPlace ?? timePlace(this.items ?? [])} ${first?.icon ? 'pictured' : ''}`;
    const items = eachItem(
      this,
      this.items,
      (batch) =>
        html`<ol class=${classes} role="list">
          ${batch}
        </ol>`,
      ({ icon, title, time, description, status }, at) => {
        const known = statuses.find(({ words }) => words.test(status ?? ''));
        const path = statusMarks[known?.name ?? ''];
        const mark = icon
          ? iconNamed(this, icon)
          : path
            ? drawing(path)
            : numbered
              ? html`<span class="number">${at + 1}</span>`
              : undefined;
        // The marker shows a known status, so its word is only spoken.
        const state = known
          ? html`<span class="visually-hidden" part="status">${this.say(known.phrase)}</span>`
          : html`<bdi class="status" part="status">${inline(this, status)}</bdi>`;
        return html`<li
          class=${known?.name ?? ''}
          part="item"
          aria-current=${known?.name === 'current' ? 'step' : nothing}
        >
          <span class="marker ${mark ? '' : 'dot'}" part="marker" aria-hidden="true">${mark}</span>
          ${time ? html`<span class="time" part="time"><bdi>${inline(this, time)}</bdi></span>` : nothing}
          <div class="words">
            <bdi class="name">${inline(this, title)}</bdi> ${status ? state : nothing}
            ${description ? html`<p part="description"><bdi>${inline(this, description)}</bdi></p>` : nothing}
          </div>
        </li>`;
      },
      numbered,
      classes,
    );
    return listSection(this, items);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-timeline': GenuiTimeline;
  }
}
