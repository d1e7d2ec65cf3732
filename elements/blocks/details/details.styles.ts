import { css } from 'lit';
import { framed } from '../../base/base.styles.js';
import { token } from '../../base/tokens.js';

export const detailsStyles = css`
  .panel {
    padding: 0;
    overflow: clip;
  }
  /* Inside a card, a rule stands for the frame. */
  details:first-child {
    border-top: calc(1px - 1px * ${framed}) solid ${token('border')};
  }
  details:last-child:not([open]) > summary {
    padding-bottom: calc(0.85em * ${framed});
  }
  details + details {
    border-top: 1px solid ${token('border')};
  }
  summary {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 1em;
    padding: 0.85em var(--inset);
    font-size: 0.875em;
    font-weight: 500;
    list-style: none;
    cursor: pointer;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary:focus-visible {
    border-radius: ${token('radius')};
  }
  summary:not(:hover) .icon {
    color: ${token('text-muted')};
  }
  [open] > summary .icon {
    rotate: 180deg;
  }
  .blocks {
    padding: 0 var(--inset) ${token('padding')};
  }
  .prose {
    font-size: 0.875em;
  }
`;
