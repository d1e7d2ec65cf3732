import { css } from 'lit';
import { framed } from '../../base/base.styles.js';
import { token } from '../../base/tokens.js';

export const keyValueListStyles = css`
  dl > div {
    display: grid;
    grid-template-columns: min(36%, 14em) minmax(0, 1fr);
    align-items: baseline;
    gap: 1em;
    padding: 0.65em 0;
  }
  dl:first-child > :first-child {
    padding-top: calc(0.65em * ${framed});
  }
  dl:last-child > :last-child {
    padding-bottom: calc(0.65em * ${framed});
  }
  .amounts > div {
    display: flex;
    justify-content: space-between;
  }
  .amounts dd {
    max-width: 65%;
    flex: none;
    font-weight: 500;
    text-align: end;
    text-wrap: balance;
    font-variant-numeric: tabular-nums;
  }
  /* In a narrow list, short values go to the far edge too, which leaves the labels a line each. */
  @container (width < 24em) {
    .brief > div {
      display: flex;
      justify-content: space-between;
    }
    .brief dt {
      flex: none;
      max-width: 60%;
    }
    .brief dd {
      text-align: end;
    }
  }
  dl > .total > * {
    color: inherit;
    font-weight: 600;
  }
  .total dd {
    font-size: 1.35em;
  }
  dl > div + div,
  dl + dl {
    border-top: 1px solid ${token('border')};
  }
  dt {
    color: ${token('text-muted')};
  }
  dd {
    margin: 0;
    white-space: pre-line;
    text-wrap: pretty;
  }
`;
