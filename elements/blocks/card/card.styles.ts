import { css } from 'lit';
import { baseStyles, framed } from '../../base/base.styles.js';
import { token } from '../../base/tokens.js';
import { proseStyles } from '../../markdown/prose.js';

export const cardStyles = [
  baseStyles,
  proseStyles,
  css`
    /* Side by side, a card is as tall as its row. */
    :host {
      display: grid;
      grid-template-columns: 100%;
    }
    .panel,
    .content {
      display: flex;
      flex: auto;
      flex-direction: column;
      min-width: 0;
    }
    /* Inside another card, it is a tinted tile. */
    .panel {
      padding: 0;
      overflow: clip;
      border-radius: calc(${token('radius')} * (2 + ${framed}) / 3);
      background: color-mix(in srgb, ${token('surface')} calc(100% * ${framed}), ${token('surface-sunken')});
    }
    .content {
      padding: calc(${token('padding')} * (3 + ${framed}) / 4);
    }
    .prose,
    slot ~ .muted {
      margin-top: 0.5em;
      font-size: 0.875em;
    }
    .content > .prose:first-child {
      margin-top: 0;
    }
    .content > * + slot::slotted(:nth-child(1 of :not([hidden]))) {
      margin-top: calc(${token('padding')} * 1.25);
    }
    /* The buttons of a row of cards line up at its foot. */
    genui-action-bar {
      margin-top: auto;
      padding-top: calc(${token('padding')} * 1.25);
    }
    .focal .content {
      justify-content: center;
      min-height: 11em;
      padding-block: 2em;
      text-align: center;
    }
    .focal .title {
      font-size: 2em;
      letter-spacing: -0.02em;
      line-height: 1.25;
    }
    .focal genui-action-bar {
      margin-top: 0;
    }
    .focal genui-action-bar::part(actions) {
      justify-content: center;
    }
  `,
];
