import { css, html, nothing, type ReactiveController } from 'lit';
import { baseStyles } from '../core/base.styles.js';
import type { BlockElement } from '../core/block-element.js';
import { token } from '../core/tokens.js';
import { Prose, proseStyles } from '../text/prose.js';

export const cardStyles = [
  baseStyles,
  proseStyles,
  css`
    .panel {
      display: flow-root;
      height: 100%;
    }
    .prose {
      margin-top: 0.5em;
      font-size: 0.875em;
    }
    genui-action-bar,
    ::slotted(*) {
      --_genui-text-size: 0.875em;
      clear: both;
      margin-top: ${token('gap')};
    }
    /* At the side, an image that arrives after the text does not push it down. */
    .image {
      float: inline-end;
      width: min(30%, 9em);
      aspect-ratio: 4/3;
      margin-inline-start: ${token('padding')};
      border-radius: calc(${token('radius')} * 0.6);
      background: ${token('surface-sunken')};
      object-fit: cover;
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
  `,
];

interface CardContent {
  image: string | undefined;
  title: string;
  /** The line under the title. */
  lead: unknown;
  body: string | undefined;
  actions: readonly unknown[] | undefined;
}

/** Draws what a card and a product card have in common. */
export class CardFrame implements ReactiveController {
  #prose: Prose | undefined;
  #failedImage: string | undefined;
  #hasActions = false;

  constructor(private readonly host: BlockElement) {
    host.addController(this);
  }

  /** The card's height is not known until its buttons are drawn. */
  hostUpdated(): void {
    const bar = this.#hasActions ? this.host.renderRoot.querySelector('genui-action-bar') : null;
    bar?.renderNow();
    if (bar?.pending) this.host.waitFor(bar.pending);
  }

  render({ image, title, lead, body, actions }: CardContent): unknown {
    // Buttons wait for the end of the card, or what arrives after them would push them down.
    this.#hasActions = !!actions?.length && !this.host.status.streaming;
    // An empty title keeps the host's `title` attribute from showing as a tooltip.
    return html`<div class="panel" part="base" title="">
      ${image ? this.#image(image) : nothing}
      <h3 class="title" part="title"><bdi>${title}</bdi></h3>
      ${lead}${body ? (this.#prose ??= new Prose(this.host)).render(body) : nothing}<slot
      ></slot
      >${this.#hasActions ? html`<genui-action-bar part="actions" exportparts="button,inert,status,retry,dialog,confirm,cancel,pending,done,failed,expired,unknown" .actions=${actions}></genui-action-bar>` : nothing}
    </div>`;
  }

  #image(address: string): unknown {
    const { host } = this;
    const src = host.allowed('image', address);
    const failed = (): void => {
      this.#failedImage = src;
      host.requestUpdate();
    };
    if (src && src !== this.#failedImage)
      return html`<img
        class="image"
        part="image"
        alt=""
        loading="lazy"
        referrerpolicy="no-referrer"
        src=${src}
        @error=${failed}
      />`;
    host.degrade(src ? 'image-failed' : 'image-refused');
    return src ? html`<div class="image" part="image"></div>` : nothing;
  }
}
