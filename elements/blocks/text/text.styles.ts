import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const textStyles = css`
  /* Inside a card, it matches the card's body. */
  [part='base'] {
    font-size: var(--_genui-text-size, 1em);
  }
  [part='base'][role] {
    border-radius: calc(${token('radius')} * 5 / 6);
    background: color-mix(in srgb, var(--wash, var(--tone)) 8%, transparent);
  }
  .boxed[part] {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.7em;
    padding: 0.8em 1em;
    font-size: 0.875em;
  }
  .title {
    margin-bottom: 0.375em;
    font-size: 1em;
  }
  .prose ~ .title {
    margin: 0.375em 0 0;
  }
  .boxed .title {
    margin-bottom: 0.1em;
    line-height: 1.6;
  }
  .boxed > svg {
    width: 1.2em;
    height: 1.6em;
    fill: none;
    stroke: var(--tone);
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .info {
    --tone: ${token('accent')};
  }
  .success {
    --tone: ${token('success')};
    --wash: color-mix(in srgb, var(--tone) 30%, #0b5);
  }
  .warning {
    --tone: ${token('warning')};
    --wash: color-mix(in srgb, var(--tone) 10%, #fa0);
  }
  .danger {
    --tone: ${token('danger')};
  }
`;
