import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const columnsStyles = css`
  .tiles {
    display: flex;
    flex-wrap: wrap;
    gap: ${token('gap')};
    container-type: inline-size;
  }
  ::slotted(*) {
    width: 100%;
  }
  @container (width > 34em) {
    ::slotted(*) {
      width: calc((100% - ${token('gap')}) / 2 - 0.1px);
    }
    .counted ::slotted(*) {
      flex-grow: 1;
    }
  }
  /* Exactly three, leaving out those that a condition hides. */
  @container (width > 42em) {
    .counted
      ::slotted(
        :is(
          :nth-child(1 of :not([hidden])):nth-last-child(3 of :not([hidden])),
          :nth-child(2 of :not([hidden])):nth-last-child(2 of :not([hidden])),
          :nth-child(3 of :not([hidden])):nth-last-child(1 of :not([hidden]))
        )
      ) {
      width: 30%;
    }
  }
`;
