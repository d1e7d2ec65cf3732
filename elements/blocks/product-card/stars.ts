import { html, nothing } from 'lit';

const star = 'l2.9 6 6.6.9-4.8 4.6 1.2 6.6-5.9-3.2-5.9 3.2 1.2-6.6-4.8-4.6 6.6-.9z';
const fiveStars = [10, 30, 50, 70, 90].map((x) => `M${x} .5${star}`).join('');

/** The share of the best score that `4.6`, `4,6 (120)` or `9/10` stands for. Nothing if its scale is unclear. */
export function shareOf(rating: string): number | undefined {
  const [, score = '', best = '5'] =
    /^\W{0,3}(\d+(?:[.,]\d+)?)(?![\d.,]*%)(?: ?(?:\/|out of|of) ?(\d+))?/.exec(rating) ?? [];
  const share = parseFloat(score.replace(',', '.')) / +best;
  return share <= 1 ? share : undefined;
}

export function renderStars(rating: string): unknown {
  const share = shareOf(rating);
  return share === undefined
    ? nothing
    : html`<svg class="stars" viewBox="0 0 100 20" aria-hidden="true">
        <path d=${fiveStars} />
        <svg width=${share * 100}><path d=${fiveStars} /></svg>
      </svg>`;
}
