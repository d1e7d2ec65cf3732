import { css } from 'lit';
import { token } from '../../base/tokens.js';

/** Everything here floats over the table as it was first drawn, so that nothing moves. */
export const toolStyles = css`
  .bar {
    position: relative;
  }
  .filter,
  .toast {
    position: absolute;
    inset-inline-end: 106px;
    height: 32px;
    padding: 0 10px;
    border-radius: calc(${token('radius')} * 0.75);
    background: ${token('surface-raised')};
    color: inherit;
    font: inherit;
    font-size: 0.875em;
  }
  .filter {
    width: min(16em, 100% - 112px);
    border: 1px solid ${token('border-strong')};
  }
  /* A phone zooms the page in on a smaller input. */
  @media (pointer: coarse) {
    .filter {
      font-size: max(16px, 0.875em);
    }
  }
  .toast {
    border: 1px solid ${token('border')};
    line-height: 30px;
    white-space: nowrap;
  }
  .empty {
    position: sticky;
    inset-inline-start: 0;
    padding: 8px 16px;
  }
  th[aria-sort] button {
    color: inherit;
  }
  th[aria-sort] button::after {
    content: '↑' / '';
    position: absolute;
    width: 14px;
    text-align: center;
  }
  th.number[aria-sort] button::after {
    right: 1px;
  }
  th[aria-sort='descending'] button::after {
    content: '↓' / '';
  }
`;
