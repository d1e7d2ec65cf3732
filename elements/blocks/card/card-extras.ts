// What only some cards have: a picture, a logo or an icon, and a badge.

import { css, html } from 'lit';
import { addStyles } from '../../base/add-styles.js';
import type { BlockElement } from '../../base/block-element.js';
import { token } from '../../base/tokens.js';
import { badgeStyles, renderBadge, type Badge } from '../../shared/badge.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import { emblemStyles, renderIcon } from '../../shared/pictures/emblem.js';
import {
  filledPictureStyles,
  renderFilledPicture,
  type MayCrop,
} from '../../shared/pictures/filled-picture.js';
import { renderPicture } from '../../shared/pictures/picture.js';

export interface Extras {
  image_url?: string | undefined;
  logo?: string | undefined;
  icon?: string | undefined;
  badge?: Badge | undefined;
}

/** A photograph is cropped to fill a cover. A poster or a sleeve in a wide cover would lose too much. */
const mayCrop: MayCrop = (picture, box) => (picture > 1.15 ? picture < 3 * box : box < 1.7 * picture);

const extraStyles = css`
  :host {
    container-type: inline-size;
  }
  .panel {
    --badge-size: 0.75em;
  }
  .picture {
    flex: none;
    height: min(60cqi, 15em);
  }
  @container (width > 32em) {
    .beside {
      flex-direction: row;
    }
    .beside > .picture {
      width: 13em;
      height: auto;
      min-height: 9em;
    }
    :not(.beside) > .picture + .content .title {
      font-size: 1.25em;
    }
  }
  /* A small tile has its icon above its words. */
  @container (width < 11.5em) {
    .content .heading {
      flex-direction: column;
      gap: 0.5em;
    }
    .heading .words {
      align-self: stretch;
    }
    .content .heading:has(.emblem, .logo) + .prose {
      margin-top: 0.375em;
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
    gap: 0.4em 0.5em;
    min-width: 0;
  }
  .words > div {
    flex: 1 1 9em;
    min-width: 0;
  }
  .words .badge {
    margin-block: -0.1em;
  }
  slot ~ :is(.picture, .logo, .emblem, .badge) {
    align-self: start;
    margin-top: ${token('gap')};
  }
  slot ~ .picture {
    width: 100%;
    border-radius: calc(${token('radius')} * 2 / 3);
  }
`;

/** Each of them as it is drawn, by its field's name. */
export function partsOf(
  host: BlockElement,
  { image_url, logo, icon, badge }: Extras,
): Record<string, unknown> {
  for (const styles of [iconStyles, emblemStyles, filledPictureStyles, badgeStyles, extraStyles])
    addStyles(host, styles);
  const drawnLogo = renderPicture(host, logo, 'logo');
  return {
    image_url: renderFilledPicture(host, image_url, mayCrop),
    logo: drawnLogo,
    icon: drawnLogo && !host.late.has('logo') ? undefined : renderIcon(host, icon),
    badge: badge && renderBadge(host, badge),
  };
}

/** The title and its line, among the parts that `early` gives. */
export const renderHeading = (words: unknown, early: (name: string) => unknown): unknown =>
  html`<div class="heading">
    ${early('logo')}${early('icon')}
    <div class="words">
      <div>${words}</div>
      ${early('badge')}
    </div>
  </div>`;
