import { css } from 'lit';
import { tint, token } from '../../base/tokens.js';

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
    font-size: 1.375em;
    font-weight: 600;
    font-variant-numeric: normal;
    letter-spacing: -0.02em;
  }
  .price .muted {
    font-size: 0.636em;
    font-weight: 400;
    letter-spacing: 0;
  }
  .rating {
    font-size: 0.8125em;
  }
  .featured {
    border-color: ${token('accent')};
    background: linear-gradient(${tint(token('accent'), 6)}, transparent 8em) ${token('surface')};
  }
  .featured::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 1px solid ${token('accent')};
    border-radius: calc(${token('radius')} - 1px);
    pointer-events: none;
  }
  :host {
    container-type: inline-size;
  }
  @container (width < 26em) {
    genui-action-bar::part(button),
    genui-action-bar::part(inert) {
      flex: auto;
      justify-content: center;
    }
  }
`;
