import { css } from 'lit';

/** On paper, a chat is its conversation at full length, or else the answer that is enlarged. */
export const printStyles = css`
  .on-paper {
    display: none;
  }
  @media print {
    :host,
    [part='panel'],
    .body,
    .main,
    [part='log'],
    [part='enlarged'],
    .enlarged-body {
      display: block !important;
      position: static !important;
      width: auto !important;
      height: auto !important;
      overflow: visible !important;
      border: 0 !important;
      box-shadow: none !important;
      visibility: visible !important;
      container-type: normal !important;
    }
    ::slotted([data-full]) {
      content-visibility: visible;
    }
    .on-paper {
      display: block;
      margin-bottom: 12px;
    }
    :host([launcher]:not([open])),
    .is-enlarged .main,
    [part='header'],
    [part='history'],
    [part='sharing'],
    .foot,
    button {
      display: none !important;
    }
  }
`;
