import { css, html, nothing } from 'lit';
import type { BlockElement } from '../../base/block-element.js';
import { token } from '../../base/tokens.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { ratingStrings } from './rating.strings.js';

export const ratingStyles = css`
  .rating {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.4em;
    margin: 0;
    color: ${token('text-muted')};
  }
  .stars {
    flex: none;
    width: 5em;
    height: 1em;
    color: ${token('border')};
    fill: currentColor;
  }
  .stars svg {
    color: color-mix(in srgb, ${token('warning')} 15%, #f5a800);
  }
  .stars:dir(rtl) {
    scale: -1 1;
  }
`;

const star = 'l2.9 6 6.6.9-4.8 4.6 1.2 6.6-5.9-3.2-5.9 3.2 1.2-6.6-4.8-4.6 6.6-.9z';
const fiveStars = [10, 30, 50, 70, 90].map((x) => `M${x} .5${star}`).join('');

/** The share of the best score that `4.6`, `4,6 (120)` or `9/10` stands for. Nothing if its scale is unclear. */
export function shareOf(rating: string): number | undefined {
  const [, score = '', best = '5'] =
    /^\W{0,3}(\d+(?:[.,]\d+)?)(?![\d.,]*%)(?: ?(?:\/|out of|of) ?(5|10|20|100)(?![\d,.]*\d)(?! ?(?:review|rating|vote|user|customer|people)))?/.exec(
      rating,
    ) ?? [];
  const share = parseFloat(score.replace(',', '.')) / +best;
  return share <= 1 ? share : undefined;
}

function renderStars(rating: string): unknown {
  const share = shareOf(rating);
  return share === undefined
    ? nothing
    : html`<svg class="stars" viewBox="0 0 100 20" aria-hidden="true">
        <path d=${fiveStars} />
        <svg width=${share * 100}><path d=${fiveStars} /></svg>
      </svg>`;
}

/** A rating as it was written, with stars if its scale is clear. */
export const renderRating = (host: BlockElement, rating: string): unknown =>
  html`<p class="rating" part="rating">
    <span class="visually-hidden">${host.say(ratingStrings.productRated)}</span>
    ${renderStars(`${withoutMarks(host, rating)}`)}<bdi>${inline(host, rating)}</bdi>
  </p>`;
