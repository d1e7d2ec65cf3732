import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const emailStyles = css`
  dl {
    display: grid;
    grid-template-columns: minmax(3.5em, max-content) minmax(0, 1fr);
    gap: 0 0.5em;
    margin: 0.25em 0 0;
    font-size: 0.8125em;
  }
  .prose + dl {
    margin-top: ${token('gap')};
  }
  dt {
    color: ${token('text-muted')};
  }
  dd {
    margin: 0;
  }
  .prose {
    margin-top: ${token('gap')};
    padding-top: ${token('gap')};
    overflow: clip;
    border-top: 1px solid ${token('border')};
    font-size: 0.875em;
  }
  .prose p {
    white-space: normal;
  }
  .prose table {
    margin-top: 0.5em;
  }
  .plain {
    white-space: pre-line;
  }
`;
