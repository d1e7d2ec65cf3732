import { css } from 'lit';
import { baseStyles } from '../../base/base.styles.js';
import { token } from '../../base/tokens.js';
import { proseStyles } from '../../shared/markdown/prose.js';

export const cardStyles = [
  baseStyles,
  proseStyles,
  css`
    .panel {
      display: flow-root;
      height: 100%;
    }
    .prose {
      margin-top: 0.5em;
      font-size: 0.875em;
    }
    genui-action-bar,
    ::slotted(*) {
      --_genui-text-size: 0.875em;
      clear: both;
      margin-top: ${token('gap')};
    }
    /* At the side, an image that arrives after the text does not push it down. */
    .image {
      float: inline-end;
      width: min(30%, 9em);
      aspect-ratio: 4/3;
      margin-inline-start: ${token('padding')};
      border-radius: calc(${token('radius')} * 0.6);
      background: ${token('surface-sunken')};
      object-fit: cover;
    }
    /* Each tile of a grid or a scrolling row is a container. */
    @container (width < 26em) {
      .image {
        display: block;
        float: none;
        width: 100%;
        margin: 0 0 ${token('gap')};
      }
    }
  `,
];
