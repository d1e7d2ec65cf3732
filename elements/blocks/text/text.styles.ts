import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const textStyles = css`
  /* Inside a card, it matches the card's body. */
  [part='base'] {
    font-size: var(--_genui-text-size, 1em);
  }
  [part='base'][role] {
    border-radius: ${token('radius')};
    background: color-mix(in srgb, var(--tone) 7%, transparent);
  }
  .boxed {
    padding: 0.75em ${token('padding')};
    border: 1px solid color-mix(in srgb, var(--tone) 30%, transparent);
    font-size: 0.875em;
  }
  .info {
    --tone: ${token('accent')};
  }
  .success {
    --tone: ${token('success')};
  }
  .warning {
    --tone: ${token('warning')};
  }
  .danger {
    --tone: ${token('danger')};
  }
`;
