import { css } from 'lit';

/** For blocks side by side. Each fills the height of its row. */
export const tileStyles = css`
  .tiles ::slotted(*) {
    display: grid;
    grid-template: 1fr / 100%;
    container-type: inline-size;
  }
`;
