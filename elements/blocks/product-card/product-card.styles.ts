import { css } from 'lit';

export const productCardStyles = css`
  .price {
    font-size: 1.25em;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
`;
