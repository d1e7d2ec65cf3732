import { html, nothing } from 'lit';
import { isNumbered, timeline } from '../../../registry/blocks/timeline.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { inline } from '../../markdown/inline.js';
import { eachItem, listPanel, listStyles } from '../../shared/list.js';
import { timelineStrings } from './timeline.strings.js';
import { timelineStyles } from './timeline.styles.js';

/** Each status, with the other words that models use for it. Any other status is shown as written. */
const statuses = [
  { name: 'done', words: /^(done|completed?|finished|success)$/i, phrase: timelineStrings.statusDone },
  { name: 'current', words: /^(current|active|in.?progress)$/i, phrase: timelineStrings.statusCurrent },
  { name: 'upcoming', words: /^(upcoming|to.?do|not.?started)$/i, phrase: timelineStrings.statusUpcoming },
  { name: 'failed', words: /^(failed|error)$/i, phrase: timelineStrings.statusFailed },
];

/**
 * Events in order. Steps with no time or status are numbered.
 *
 * @csspart base
 * @csspart title
 * @csspart item
 * @csspart time
 * @csspart status
 * @csspart description
 */
export class GenuiTimeline extends blockElement(timeline) {
  static override styles = [baseStyles, listStyles, timelineStyles];

  protected override render(): unknown {
    const numbered = isNumbered(this.items ?? []);
    const items = eachItem(
      this,
      this.items,
      (batch) =>
        html`<ol class=${numbered ? 'list numbered' : 'list'} role="list">
          ${batch}
        </ol>`,
      ({ title, time, description, status }, at) => {
        const known = statuses.find(({ words }) => words.test(status ?? ''));
        return html`<li
          class=${known?.name ?? ''}
          part="item"
          data-number=${numbered ? at + 1 : nothing}
          aria-current=${known?.name === 'current' ? 'step' : nothing}
        >
          <div class="line">
            <bdi class="name">${inline(this, title)}</bdi>
            ${status ? html`<bdi class="status" part="status">${known ? this.say(known.phrase) : inline(this, status)}</bdi>` : nothing}
            ${time ? html`<span class="time" part="time"><bdi>${inline(this, time)}</bdi></span>` : nothing}
          </div>
          ${description ? html`<p part="description"><bdi>${inline(this, description)}</bdi></p>` : nothing}
        </li>`;
      },
      numbered,
    );
    return listPanel(this, items);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-timeline': GenuiTimeline;
  }
}
