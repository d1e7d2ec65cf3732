import { html, nothing, type ReactiveController } from 'lit';
import type { BlockElement } from '../../base/block-element.js';
import { Prose } from '../../shared/markdown/prose.js';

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
