import { css, html, nothing } from 'lit';
import { token } from '../core/tokens.js';
import { eachItem, listPanel, listStyles } from '../small-views/list.js';
import { blockStrings } from '../strings/blocks.js';
import type { GenuiTimeline } from './timeline.js';

/** Each status, with the other words that models use for it. Any other status is shown as written. */
const statuses = [
  { name: 'done', words: /^(done|completed?|finished|success)$/i, phrase: blockStrings.statusDone },
  { name: 'current', words: /^(current|active|in.?progress)$/i, phrase: blockStrings.statusCurrent },
  { name: 'upcoming', words: /^(upcoming|to.?do|not.?started)$/i, phrase: blockStrings.statusUpcoming },
  { name: 'failed', words: /^(failed|error)$/i, phrase: blockStrings.statusFailed },
];

export class TimelineView {
  static readonly styles = [
    listStyles,
    css`
      li {
        --marker: ${token('border-strong')};
        position: relative;
        padding-inline-start: 1.75em;
      }
      li + li,
      .list + .list {
        margin-top: 1em;
      }
      li::before,
      li:not(:last-child)::after,
      ol:not(:last-of-type) li::after {
        content: '';
        position: absolute;
      }
      li::before {
        inset-block-start: calc(0.75em - 5px);
        inset-inline-start: 0;
        box-sizing: border-box;
        width: 11px;
        height: 11px;
        border: 2px solid var(--marker);
        border-radius: 50%;
        background: var(--marker);
      }
      li::after {
        inset-block: calc(0.75em + 10px) calc(9px - 1.75em);
        inset-inline-start: 5px;
        border-inline-start: 1px solid ${token('border')};
      }
      .done {
        --marker: ${token('success')};
      }
      .current {
        --marker: ${token('accent')};
      }
      .failed {
        --marker: ${token('danger')};
      }
      .current::before {
        box-shadow: 0 0 0 3px color-mix(in srgb, var(--marker) 22%, transparent);
      }
      .upcoming::before {
        background: none;
      }
      .line {
        display: flex;
        flex-wrap: wrap;
        align-items: baseline;
        gap: 0 0.75em;
      }
      .name {
        font-weight: 500;
      }
      .status,
      .time,
      p {
        margin: 0;
        color: ${token('text-muted')};
        white-space: pre-line;
      }
      .status,
      .time {
        font-size: 0.93em;
        font-variant-numeric: tabular-nums;
      }
      :is(.current, .failed) .status {
        color: var(--marker);
      }
      /* The time goes to the far end, or under the title if it wraps. */
      .line > :has(+ .time) {
        flex-grow: 1;
      }
    `,
  ];

  constructor(private readonly host: GenuiTimeline) {}

  render(): unknown {
    const { host } = this;
    const items = eachItem(
      host.items,
      (batch) =>
        html`<ol class="list" role="list">
          ${batch}
        </ol>`,
      ({ title, time, description, status }) => {
        const known = statuses.find(({ words }) => words.test(status ?? ''));
        return html`<li
          class=${known?.name ?? ''}
          part="item"
          aria-current=${known?.name === 'current' ? 'step' : nothing}
        >
          <div class="line">
            <bdi class="name">${title}</bdi>
            ${status ? html`<bdi class="status" part="status">${known ? host.say(known.phrase) : status}</bdi>` : nothing}
            ${time ? html`<span class="time" part="time"><bdi>${time}</bdi></span>` : nothing}
          </div>
          ${description ? html`<p part="description"><bdi>${description}</bdi></p>` : nothing}
        </li>`;
      },
      host.environment,
    );
    return listPanel(host.title, items);
  }
}
