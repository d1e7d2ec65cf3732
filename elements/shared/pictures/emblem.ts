import { css, html } from 'lit';
import type { BlockElement } from '../../base/block-element.js';
import { tint, token } from '../../base/tokens.js';
import { iconNamed } from '../icons/icon.js';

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
    border-radius: calc(${token('radius')} * 2 / 3);
    background: ${token('surface-sunken')};
    color: ${token('text-muted')};
    line-height: 1;
    white-space: nowrap;
    object-fit: cover;
  }
  .emblem:has(.icon) {
    background: ${tint(token('accent'))};
    color: ${token('accent')};
  }
  .avatar,
  .emblem:has(.letters) {
    border-radius: 50%;
  }
  .emblem:has(.letters) {
    background: light-dark(oklch(0.94 0.035 var(--hue)), oklch(0.32 0.05 var(--hue)));
    color: light-dark(oklch(0.42 0.11 var(--hue)), oklch(0.88 0.07 var(--hue)));
  }
  .logo {
    object-fit: contain;
  }
  .letters {
    font-size: 0.8125em;
    font-weight: 600;
  }
  .emoji {
    color: CanvasText;
    font-size: 1.25em;
  }
`;

/** The same initials always have the same colour. Numbers, as in a ranking, share one. */
const hueOf = (name: string): number =>
  /^\d/.test(name)
    ? 270
    : [...name.slice(0, 3)].reduce((hue, letter) => (hue * 7 + letter.charCodeAt(0) * 47) % 360, 0);

/** An icon on its tile. */
export const renderIcon = (host: BlockElement, name: string | undefined): unknown =>
  name
    ? html`<span class="emblem" part="icon" aria-hidden="true" .style=${`--hue:${hueOf(`${name}`)}`}
        >${iconNamed(host, name)}</span
      >`
    : undefined;
