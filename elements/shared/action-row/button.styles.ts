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
    border-color: transparent;
    color: ${token('accent')};
  }
  .button.quiet:not(:hover) {
    background: none;
  }
  .button.irreversible {
    border-color: currentColor;
    color: ${token('danger')};
  }
  .button.irreversible.primary {
    border-color: transparent;
    background: ${token('danger')};
    color: ${token('on-accent')};
  }
  a.button {
    text-decoration: none;
  }
  /* An arrow, in the room that the row keeps for it. */
  a.button::after {
    content: '';
    position: absolute;
    inset-inline-end: 0.95em;
    width: 0.45em;
    height: 0.45em;
    border: solid;
    border-width: 1.5px 1.5px 0 0;
    background: linear-gradient(to bottom right, transparent 42%, currentColor 0 58%, transparent 0);
  }
  a.button:dir(rtl)::after {
    scale: -1 1;
  }
`;
