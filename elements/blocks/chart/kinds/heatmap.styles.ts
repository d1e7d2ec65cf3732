import { css } from 'lit';
import { token } from '../../../base/tokens.js';

export const heatmapStyles = css`
  .cells {
    fill: var(--paint);
  }
  .figure {
    fill: currentColor;
  }
  .on-medium {
    fill: light-dark(currentColor, ${token('on-accent')});
  }
  .on-strong {
    fill: ${token('on-accent')};
  }
  @media (forced-colors: active) {
    .figure {
      stroke: Canvas;
      stroke-width: 3;
      paint-order: stroke;
    }
  }
`;
