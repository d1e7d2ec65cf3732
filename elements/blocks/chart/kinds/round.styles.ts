import { css } from 'lit';
import { token } from '../../../base/tokens.js';

export const roundStyles = css`
  .slice {
    fill: var(--paint);
    stroke: ${token('surface-raised')};
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  .total {
    fill: currentColor;
    font-weight: 600;
  }
  @media (forced-colors: active) {
    .slice {
      stroke: CanvasText;
    }
  }
  /* The legend of a pie is a small table. */
  .round .legend {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto auto;
    color: inherit;
  }
  .round .legend > * {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    gap: 0;
    padding: 2px 0;
  }
  .round .legend .name {
    padding-inline-start: 8px;
  }
  .round .legend b {
    padding-inline-start: 14px;
    font-weight: 500;
    text-align: end;
    white-space: nowrap;
  }
  .round .legend b + b {
    color: ${token('text-muted')};
    font-weight: 400;
  }
  @container (width > 460px) {
    .round {
      display: grid;
      grid-template: minmax(0, 1fr) auto / minmax(0, 272px) minmax(15em, 24em);
      justify-content: center;
      column-gap: 32px;
    }
    .round .legend {
      align-self: center;
      font-size: 1.0833em;
    }
    .round .legend > * {
      min-height: 1.8em;
    }
    .round .summed {
      grid-column: span 2;
    }
  }
`;
