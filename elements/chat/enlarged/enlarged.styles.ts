import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const enlargedStyles = css`
  [part='panel']:popover-open,
  :host([launcher]) [part='panel']:popover-open {
    position: fixed;
    inset: 0;
    width: auto;
    height: auto;
    margin: 0;
    padding: 0;
    border: 0;
    border-radius: 0;
    background: ${token('surface-raised')};
    color: inherit;
  }
  [part='enlarged'] {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .is-enlarged .main {
    flex: 0 0 clamp(20em, 30%, 28em);
    border-inline-end: 1px solid ${token('border')};
  }
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    min-height: 3em;
    padding-inline: calc(1.5 * ${token('padding')}) 8px;
  }
  .bar .title {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  [part='sharing'] {
    display: grid;
    flex: none;
    gap: 6px;
    margin: 0 ${token('padding')} 12px;
    padding: 12px;
    border-radius: ${token('radius')};
    background: ${token('surface-sunken')};
  }
  [part='sharing'] .warning {
    color: ${token('warning')};
  }
  .commands {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
  }
  .commands input {
    flex: 1 1 14em;
    min-width: 0;
    padding: 0.4em 10px;
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 0.75);
    background: ${token('surface')};
    color: inherit;
    font: inherit;
    font-size: 0.8125em;
  }
  .enlarged-body {
    --genui-answer-width: 100%;
    flex: 1;
    padding: 4px calc(1.5 * ${token('padding')}) calc(1.5 * ${token('padding')});
    overflow: hidden auto;
    outline: 0;
    overscroll-behavior: contain;
    scrollbar-width: thin;
  }
  .enlarged-body ::slotted([inert]) {
    margin-bottom: 16px;
    opacity: 0.5;
  }
  /* The log keeps its size behind the answer, and so its position. */
  @container panel (width < 48em) {
    .is-enlarged .main {
      position: absolute;
      inset: 0;
      visibility: hidden;
    }
    .is-enlarged [part='header'] {
      display: none;
    }
    .bar,
    .enlarged-body {
      padding-inline: ${token('padding')};
    }
  }
`;
