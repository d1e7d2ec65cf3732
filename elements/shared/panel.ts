import { css } from 'lit';

export const panelStyles = css`
  /* Side by side, panels are as tall as their row. */
  .panel {
    height: 100%;
  }
  .panel.section {
    padding: 0.875em 0 0.125em;
    border-width: 1px 0 0;
    border-radius: 0;
    background: none;
  }
  .section .title {
    font-size: 0.875em;
  }
`;

/** The classes of a block's panel. In a card it is a section under a rule, and not a box in a box. */
export const panelClass = (host: Element): string =>
  host.parentElement?.closest(':not(genui-slot)')?.localName === 'genui-card' ? 'panel section' : 'panel';
