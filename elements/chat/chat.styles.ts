import { css } from 'lit';
import { token } from '../base/tokens.js';

export const chatStyles = css`
  :host {
    height: max(36rem, 576px);
  }
  :host([launcher]) {
    position: fixed;
    z-index: 1000;
    inset-block-end: 16px;
    inset-inline-end: 16px;
    height: auto !important;
  }
  [part='panel'] {
    display: flex;
    flex-direction: column;
    height: 100%;
    container: panel / inline-size;
    overflow: hidden;
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 1.4);
    background: ${token('surface')};
  }
  :host([launcher]) [part='panel'] {
    position: absolute;
    inset-block-end: 64px;
    inset-inline-end: 0;
    width: min(max(27em, 432px), 100vw - 32px);
    height: min(max(42em, 672px), 100dvh - 96px);
    background: ${token('surface-raised')};
    box-shadow: 0 12px 40px #0003;
  }
  :host([launcher]:not([open])) [part='panel'] {
    visibility: hidden;
    opacity: 0;
  }
  [part='header'] {
    display: flex;
    flex: none;
    align-items: center;
    min-height: 3em;
    container-type: inline-size;
    padding-inline: ${token('padding')} 8px;
    border-bottom: 1px solid ${token('border')};
  }
  .title {
    flex: 1;
    font-size: 0.875em;
  }
  /* On a phone, the header's buttons are icons, and keep their names for a screen reader. */
  @container (width < 26em) {
    .quiet span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
  .history[aria-expanded='true'] {
    background: ${token('surface-sunken')};
    color: inherit;
  }
  .body {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .main {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .covered > :not([part='history']) {
    visibility: hidden;
  }
  .quiet.earlier {
    display: flex;
    margin: 0 auto 12px;
  }
  [part='log'] {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: hidden auto;
    overscroll-behavior: contain;
    scrollbar-gutter: stable both-edges;
    scrollbar-width: thin;
  }
  .turns,
  .foot {
    position: relative;
    flex: none;
    width: 100%;
    max-width: calc(${token('answer-width')} + 2 * ${token('padding')});
    margin-inline: auto;
    padding: ${token('padding')};
  }
  .turns {
    padding-bottom: 0;
  }
  /* A group of turns. Once it is full and out of view it costs nothing, and keeps the height that it had. */
  .turns ::slotted(*) {
    display: flow-root;
    margin-inline: -12px !important;
    padding-inline: 12px !important;
    contain-intrinsic-block-size: auto 1px;
  }
  ::slotted([data-full]) {
    content-visibility: auto;
  }
  .welcome {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 8px;
    max-width: 38em;
    margin: auto;
    padding: 0 ${token('padding')} 32px;
    text-align: center;
  }
  .welcome slot {
    display: block;
    width: 100%;
    margin-bottom: 12px;
    font-size: 1.25em;
    font-weight: 600;
  }
  .foot {
    padding-top: 4px;
  }
  .foot .muted {
    padding-bottom: 6px;
  }
  [part='composer'] {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    padding: 6px;
    border: 1px solid ${token('border-strong')};
    border-radius: calc(${token('radius')} * 2.4);
  }
  [part='composer'] .files {
    width: 100%;
    max-height: 25dvh;
    padding: 4px 4px 6px;
    overflow-y: auto;
  }
  .round.attach {
    margin-inline-end: 4px;
    background: none;
    color: ${token('text-muted')};
  }
  .round.attach:hover {
    background: ${token('surface-sunken')};
  }
  .foot .refusal {
    color: ${token('danger')};
    white-space: pre-line;
  }
  .dropping [part='composer'],
  [part='composer']:has(textarea:focus) {
    outline: 2px solid ${token('accent')};
    outline-offset: -1px;
  }
  /* The hidden copy of the text gives the input its height. */
  .grow {
    position: relative;
    flex: 1 1 2em;
    min-width: 0;
  }
  .grow::after,
  textarea {
    display: block;
    box-sizing: border-box;
    max-height: min(12em, 30dvh);
    padding: 6px 10px;
    font: inherit;
    line-height: 24px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .grow::after {
    content: attr(data-text) ' ';
    overflow: hidden;
    visibility: hidden;
  }
  .grow textarea {
    position: absolute;
    width: 100%;
    height: 100%;
    margin: 0;
    border: 0;
    outline: 0;
    background: none;
    color: inherit;
    resize: none;
  }
  ::placeholder {
    color: ${token('text-muted')};
  }
  .round {
    display: grid;
    flex: none;
    place-items: center;
    width: 36px;
    height: 36px;
    padding: 0;
    border: 1px solid transparent;
    border-radius: 50%;
    outline-offset: 2px;
    background: ${token('accent')};
    color: ${token('on-accent')};
    font: inherit;
    cursor: pointer;
  }
  .round[aria-disabled='true'] {
    background: ${token('surface-sunken')};
    color: ${token('text-muted')};
    cursor: default;
  }
  .stop {
    fill: currentColor;
    stroke-width: 5;
  }
  .latest {
    position: absolute;
    inset: -44px 0 auto;
    margin: auto;
    border-color: ${token('border')};
    background: ${token('surface-raised')};
    box-shadow: 0 2px 8px #0002;
    color: inherit;
  }
  [part='launcher'] {
    width: 52px;
    height: 52px;
    box-shadow: 0 4px 16px #0003;
    font-size: 20px;
  }
`;
