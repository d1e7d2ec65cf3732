import { css } from 'lit';
import { token } from '../../base/tokens.js';

/** A look changes colours alone, so a button keeps the box of the text that stood in for it. */
export const buttonLooks = css`
  .button.primary,
  .button.primary:hover {
    border-color: transparent;
    background: ${token('accent')};
    color: ${token('on-accent')};
  }
  .button.primary:hover {
    filter: brightness(1.08);
  }
  .button.primary:focus-visible {
    outline-offset: 2px;
  }
  .button.quiet {
    box-shadow: none;
    border-color: transparent;
    color: ${token('accent')};
  }
  .button.quiet:not(:hover) {
    background: none;
  }
  .button.danger,
  .button.danger:hover {
    background: ${token('danger')};
  }
  a.button {
    text-decoration: none;
  }
  .row > a.link::after {
    visibility: visible;
  }
`;
