import { css } from 'lit';

export const streamStyles = css`
  .frame {
    position: relative;
    line-height: 1.5;
    text-align: start;
    text-indent: 0;
    white-space: normal;
  }
  .button {
    align-self: start;
  }
`;
