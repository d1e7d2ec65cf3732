import { css } from 'lit';

/** A row of a list or a table has smaller buttons than a card. */
export const rowActionStyles = css`
  genui-action-bar {
    font-size: 1.06em;
  }
  /* Beside the buttons, it would push another one under the pointer. */
  genui-action-bar::part(status) {
    flex-basis: 100%;
  }
  genui-action-bar::part(button),
  genui-action-bar::part(inert) {
    min-height: 1.875rem;
    padding-block: 0;
  }
`;
