import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const mediaStyles = css`
  [part='base'] {
    display: grid;
    align-content: start;
    gap: 0.25em;
  }
  [part='base']:is(.audio, .video) {
    gap: 0.625em;
  }
  /* The button and the player that takes its place fill the same box. */
  .stage {
    position: relative;
    height: 2.75em;
    border-radius: ${token('radius')};
  }
  .video .stage {
    width: 100%;
    height: auto;
    max-height: 26em;
    aspect-ratio: 16/9;
    background: ${token('surface-sunken')};
  }
  .stage > *,
  .poster {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
  .poster {
    object-fit: cover;
  }
  video {
    background: #000;
  }
  button,
  .stage > div {
    display: flex;
    align-items: center;
    gap: 0.75em;
  }
  .video :is(button, .stage > div) {
    justify-content: center;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    font-size: 0.875em;
    font-weight: 500;
    outline-offset: 2px;
    cursor: pointer;
  }
  .disc {
    position: relative;
    padding: 0.8em;
    border-radius: 50%;
    background: ${token('accent')};
    color: ${token('on-accent')};
  }
  .video .disc {
    box-shadow: 0 2px 12px #0004;
    font-size: 1.4em;
  }
  button:hover .disc {
    filter: brightness(1.08);
  }
  .disc .icon {
    fill: currentColor;
  }
`;
