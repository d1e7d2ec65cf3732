import { css } from 'lit';

export const controlsStyles = css`
  /* The columns do not depend on how many fields there are, so one that arrives or shows moves no other. */
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 13em), 1fr));
    align-items: start;
    gap: 14px 24px;
  }
  .fields .field {
    margin-bottom: 0;
  }
  .field:has(textarea, .described, .scale) {
    grid-column: 1 / -1;
  }
  .options:not(.described) {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: 16px;
    min-height: 2.25rem;
  }
  .segments {
    margin-top: 0;
  }
  legend.label {
    margin-bottom: 6px;
  }
`;
