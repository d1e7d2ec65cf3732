// What only some cards have: a picture, a logo or an icon, and a badge.

import { css, html } from 'lit';
import { addStyles } from '../../base/add-styles.js';
import type { BlockElement } from '../../base/block-element.js';
import { token } from '../../base/tokens.js';
import { badgeStyles, renderBadge, type Badge } from '../../shared/badge.js';
import { emblemStyles, renderIcon } from '../../shared/emblem.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import { renderPicture } from '../../shared/picture.js';

export interface Extras {
  image_url?: string | undefined;
  logo?: string | undefined;
  icon?: string | undefined;
  badge?: Badge | undefined;
}

const extraStyles = css`
  .panel {
    --badge-size: 0.75em;
  }
  .image {
    float: inline-end;
    width: min(30%, 9em);
    aspect-ratio: 4/3;
    margin-inline-start: ${token('padding')};
    border-radius: calc(${token('radius')} * 0.6);
    background: ${token('surface-sunken')};
    object-fit: scale-down;
  }
  /* Each tile of a grid or a scrolling row is a container. */
  @container (width < 26em) {
    .image {
      display: block;
      float: none;
      width: 100%;
      margin: 0 0 ${token('gap')};
    }
  }
  .heading {
    display: flex;
    align-items: start;
    gap: ${token('gap')};
  }
  .heading:has(.emblem, .logo) + .prose {
    margin-top: 0.75em;
  }
  /* The badge goes under the title and its line when there is no room beside them. */
  .words {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    align-self: center;
    justify-content: space-between;
    gap: 0.25em ${token('gap')};
    min-width: 0;
  }
  .words > div {
    flex: auto;
    min-width: 0;
  }
  slot ~ :is(.image, .logo, .emblem, .badge) {
    float: none;
    margin: ${token('gap')} 0 0;
  }
  slot ~ .image {
    display: block;
  }
`;

/** Each of them as it is drawn, by its field's name. */
export function partsOf(
  host: BlockElement,
  { image_url, logo, icon, badge }: Extras,
): Record<string, unknown> {
  for (const styles of [iconStyles, emblemStyles, badgeStyles, extraStyles]) addStyles(host, styles);
  const drawnLogo = renderPicture(host, logo, 'logo');
  return {
    image_url: renderPicture(host, image_url, 'image'),
    logo: drawnLogo,
    icon: drawnLogo && !host.late.has('logo') ? undefined : renderIcon(host, icon),
    badge: badge && renderBadge(host, badge),
  };
}

/** The title and its line, among the parts that `early` gives. */
export const renderHeading = (words: unknown, early: (name: string) => unknown): unknown =>
  html`${early('image_url')}
    <div class="heading">
      ${early('logo')}${early('icon')}
      <div class="words">
        <div>${words}</div>
        ${early('badge')}
      </div>
    </div>`;
