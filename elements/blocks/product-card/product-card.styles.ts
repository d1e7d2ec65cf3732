import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const productCardStyles = css`
  .title a {
    color: inherit;
    text-decoration-color: ${token('border-strong')};
    text-decoration-thickness: 1px;
  }
  .title a:hover {
    color: ${token('accent')};
    text-decoration-color: inherit;
  }
  .prices {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.5em;
    margin-top: 0.125em;
    font-variant-numeric: tabular-nums;
  }
  .price {
    font-size: 1.25em;
    font-weight: 600;
  }
  .rating {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.4em;
  }
  .stars {
    flex: none;
    width: 5em;
    height: 1em;
    color: ${token('border')};
    fill: currentColor;
  }
  .stars svg {
    color: color-mix(in srgb, ${token('warning')} 35%, #f5a800);
  }
  .stars:dir(rtl) {
    scale: -1 1;
  }
`;
