import { html, nothing } from 'lit';
import { list, type ListItem } from '../../../registry/blocks/list.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { withoutMarks } from '../../markdown/inline.js';
import { badgeStyles, renderBadge } from '../../shared/badge.js';
import { drawing } from '../../shared/icons/icon.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import { linkedTitle } from '../../shared/linked.js';
import { inFrame, listSection, listStyles } from '../../shared/list.js';
import { renderActions, settleActions } from '../../shared/nested-actions.js';
import { emblemStyles, renderIcon } from '../../shared/pictures/emblem.js';
import { renderPicture } from '../../shared/pictures/picture.js';
import { mostPrintedRows, Printing } from '../../shared/printing.js';
import { printStrings } from '../../shared/printing.strings.js';
import { ratingStyles, renderRating } from '../../shared/rating/rating.js';
import { rowActionStyles } from '../../shared/row-actions.styles.js';
import { segments } from '../../shared/segments.js';
import { pickedIn, pickRow, togglePick } from '../../shared/selection.js';
import { selectionStrings } from '../../shared/selection.strings.js';
import { GenuiActionBar } from '../action-bar/action-bar.js';
import { listStrings } from './list.strings.js';
import { rowStyles } from './list.styles.js';

/** This many rows are drawn at a time, so only their pictures load and only their actions are checked. */
const pageSize = 50;

/**
 * Rows of people or things. How many the reader has asked for is kept in `viewState`.
 *
 * @fires genui-change - The reader has picked a row, or dropped the pick.
 * @csspart base
 * @csspart title
 * @csspart frame - The outline around the rows.
 * @csspart item
 * @csspart icon
 * @csspart avatar
 * @csspart thumbnail - A row's `image`.
 * @csspart name - A row's title.
 * @csspart link
 * @csspart subtitle
 * @csspart rating
 * @csspart body
 * @csspart value
 * @csspart badge - It also has the name of its tone.
 * @csspart actions
 * @csspart pick - The button that picks a row.
 * @csspart more
 */
export class GenuiList extends blockElement(list) {
  static override styles = [
    baseStyles,
    listStyles,
    iconStyles,
    emblemStyles,
    badgeStyles,
    ratingStyles,
    rowActionStyles,
    rowStyles,
  ];
  static readonly uses = [GenuiActionBar];

  readonly #printing = new Printing(this);

  get #limit(): number {
    if (this.#printing.active) return mostPrintedRows;
    const { shown } = Object(this.viewState) as { shown?: unknown };
    return typeof shown === 'number' && shown > pageSize ? shown : pageSize;
  }

  protected override updated(): void {
    settleActions(this);
  }

  protected override render(): unknown {
    const items = this.items ?? [];
    const shown = items.slice(0, this.#limit);
    const emblems = shown.map((item) => this.#emblem(item));
    // A row with no picture lines up with the first, which is all that is known when the list starts to show.
    const gap = emblems[0] ? html`<span class="emblem blank"></span>` : nothing;
    const rows = shown.map((item, at) => this.#row(item, at, emblems[at] ?? gap));
    const left = items.length - shown.length;
    const more = html`<button class="button" part="more" type="button" @click=${this.#showMore}>
      ${this.say(listStrings.listMore)}
    </button>`;
    const leftOut = html`<p class="muted">${this.say(printStrings.printLeftOut, { count: left })}</p>`;
    return listSection(
      this,
      inFrame(
        html`<ul class="list" role="list" @click=${pickRow}>
            ${rows}
          </ul>
          ${left ? (this.#printing.active ? leftOut : more) : nothing}`,
      ),
    );
  }

  #emblem({ avatar, image, icon }: ListItem): unknown {
    return (
      renderPicture(this, avatar, 'avatar') ??
      renderPicture(this, image, 'thumbnail') ??
      renderIcon(this, icon)
    );
  }

  #row(item: ListItem, at: number, emblem: unknown): unknown {
    const { title, url, subtitle, rating, body, value, badge, actions } = item;
    const isBrief = actions?.length === 1 && `${actions[0]!.label}`.length < 11 && !value && !badge && !body;
    const text = (name: string, words: string | undefined): unknown =>
      words ? html`<div class=${name} part=${name}><bdi>${segments(this, words)}</bdi></div>` : nothing;
    return html`<li class="row" part="item" tabindex="-1">
      ${this.select ? this.#picker(title, at) : nothing}${emblem}
      <div class="content ${isBrief ? 'beside' : ''}">
        <div class="line ${`${subtitle}`.length > 24 ? 'wordy' : ''}">
          <div class="name" part="name"><bdi>${linkedTitle(this, title, url)}</bdi></div>
          ${text('subtitle', subtitle)}${text('value', value)}${renderBadge(this, badge)}
          ${rating ? renderRating(this, rating) : nothing}${text('body', body)}
        </div>
        ${actions?.length && !this.#printing.active ? renderActions(actions) : nothing}
      </div>
    </li>`;
  }

  #picker(title: string, at: number): unknown {
    return html`<button
      class="pick"
      part="pick"
      type="button"
      aria-label=${this.say(selectionStrings.selectionPick, { name: withoutMarks(this, title) })}
      aria-pressed=${pickedIn(this) === at}
      ?disabled=${!this.status.live?.selection}
      @click=${() => togglePick(this, at)}
    >
      ${drawing(pickedIn(this) === at ? 'M19 7 10 16l-5-5' : 'm9 18 6-6-6-6')}
    </button>`;
  }

  /** The button may go, so the reader goes on from the first new row. */
  readonly #showMore = async (): Promise<void> => {
    const first = this.#limit;
    this.viewState = { shown: first + pageSize };
    await this.updateComplete;
    this.renderRoot.querySelectorAll('li')[first]?.focus({ preventScroll: true });
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-list': GenuiList;
  }
}
