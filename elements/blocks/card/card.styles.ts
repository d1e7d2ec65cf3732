import { css } from 'lit';
import { baseStyles } from '../../base/base.styles.js';
import { token } from '../../base/tokens.js';
import { proseStyles } from '../../markdown/prose.js';

export const cardStyles = [
  baseStyles,
  proseStyles,
  css`
    .panel {
      display: flow-root;
      height: 100%;
    }
    /* As a box, it keeps the margin of its first block clear of a picture. */
    slot {
      display: flow-root;
      clear: both;
    }
    .prose,
    slot ~ .muted {
      margin-top: 0.5em;
      font-size: 0.875em;
    }
    genui-action-bar,
    ::slotted(*) {
      margin-top: ${token('gap')};
    }
  `,
];
