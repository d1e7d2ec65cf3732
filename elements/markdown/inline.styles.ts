import { css } from 'lit';
import { token } from '../base/tokens.js';

export const inlineStyles = css`
  .inline {
    white-space: pre-line;
  }
  .figure > .inline {
    white-space: inherit;
  }
  :is(.inline, .prose) :is(strong, b) {
    font-weight: 600;
  }
  code {
    padding: 0.125em 0.3em;
    border-radius: calc(${token('radius')} * 0.5);
    background: ${token('surface-sunken')};
    font-family: ${token('font-mono')};
    font-size: 0.875em;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  .citation {
    font-weight: 600;
    text-decoration: none;
  }
  .citation:not([href]) {
    color: inherit;
  }
  sup {
    line-height: 0;
  }
  .address {
    color: ${token('text-muted')};
    font-size: 0.875em;
    overflow-wrap: anywhere;
  }
`;
