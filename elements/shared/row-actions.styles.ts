import { css } from 'lit';

/** A row of a list or a table has smaller buttons than a card. */
export const rowActionStyles = css`
  genui-action-bar {
    font-size: 1.06em;
  }
  genui-action-bar::part(button),
  genui-action-bar::part(inert) {
    min-height: 1.875rem;
    padding: 0 0.75em;
  }
`;
