// What only some cards have: a picture, a logo or an icon, and a badge.

import { css, html, nothing } from 'lit';
import { addStyles } from '../../base/add-styles.js';
import type { BlockElement } from '../../base/block-element.js';
import { widthOf } from '../../base/columns.js';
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
    position: relative;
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
  .words {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    align-self: center;
    column-gap: 0.5em;
    min-width: 0;
  }
  .words .title {
    flex: 1;
    min-width: 50%;
  }
  .words .muted {
    order: 1;
    width: 100%;
  }
  .words .badge {
    margin-block: -0.1em;
  }
  /* The badge goes over the title when there is no room beside it. */
  @container (width < 26em) {
    .crowded .title {
      flex-basis: 100%;
    }
    .crowded .badge {
      order: -1;
      margin-block: 0 0.4em;
    }
  }
  /* On a cover, the badge lies on the picture, so the titles and prices of a row of cards line up. */
  .corner {
    position: absolute;
    inset-block-start: 0.625em;
    inset-inline-start: 0.625em;
    display: flex;
    max-width: min(11.5em, 100% - 1.25em);
    border-radius: 0.375em;
    background: ${token('surface-raised')};
  }
  .words .corner .badge {
    margin: 0;
  }
  @container (width < 24em) {
    genui-action-bar::part(button),
    genui-action-bar::part(inert) {
      flex: auto;
      justify-content: center;
    }
  }
  .focal .heading {
    flex-direction: column;
    align-items: center;
  }
  .focal .words {
    display: block;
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

/** The most characters of title and badge that share a line on a phone. An icon takes the room of six. */
const lineLength = 32;

/** The title and its line, among the parts that `early` gives. */
export function renderHeading(
  host: BlockElement,
  { badge }: Extras,
  words: unknown,
  early: (name: string) => unknown,
): unknown {
  const has = (name: string): boolean => early(name) !== nothing;
  const label = `${(typeof badge === 'object' ? badge?.text : badge) ?? ''}`;
  const length = widthOf(`${host.title}${label}`) + (has('logo') || has('icon') ? 6 : 0);
  const isOnCover = has('image_url') && has('badge') && label.length < 24;
  return html`<div class="heading">
    ${early('logo')}${early('icon')}
    <div class="words ${length > lineLength ? 'crowded' : ''}">
      ${words}${isOnCover ? html`<span class="corner">${early('badge')}</span>` : early('badge')}
    </div>
  </div>`;
}
