import { css, html } from 'lit';
import type { BlockElement } from '../base/block-element.js';
import { token } from '../base/tokens.js';
import { iconNamed } from './icons/icon.js';

/** For the small picture or icon before a title. It needs `iconStyles` too. */
export const emblemStyles = css`
  .emblem,
  .avatar,
  .logo,
  .thumbnail {
    display: grid;
    flex: none;
    place-content: center;
    width: 2.5em;
    height: 2.5em;
    border-radius: calc(${token('radius')} * 0.8);
    background: ${token('surface-sunken')};
    color: ${token('text-muted')};
    line-height: 1;
    white-space: nowrap;
    object-fit: cover;
  }
  .avatar {
    border-radius: 50%;
  }
  .logo {
    object-fit: contain;
  }
  .letters {
    font-size: 0.875em;
    font-weight: 600;
  }
  .emoji {
    color: CanvasText;
    font-size: 1.25em;
  }
`;

/** An icon on its tile. Nothing for an unknown name. */
export function renderIcon(host: BlockElement, name: string | undefined): unknown {
  const icon = name && iconNamed(host, name);
  return icon ? html`<span class="emblem" part="icon" aria-hidden="true">${icon}</span>` : undefined;
}
