import { html, nothing, type ReactiveController } from 'lit';
import { Lazy } from '../../../registry/lazy.js';
import type { BlockElement } from '../../base/block-element.js';
import { inline } from '../../shared/markdown/inline.js';
import { Prose } from '../../shared/markdown/prose.js';

interface CardContent {
  image: string | undefined;
  title: string;
  /** The line under the title. */
  lead: unknown;
  body: string | undefined;
  actions: readonly unknown[] | undefined;
}

const images = /* @__PURE__ */ new Lazy(() => import('./card-image.js'));

/** Draws what a card and a product card have in common. */
export class CardFrame implements ReactiveController {
  #prose: Prose | undefined;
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
    const { host } = this;
    const { streaming } = host.status;
    const parts = {
      image_url: image && host.use(images)?.renderImage(host, image),
      subtitle: lead,
      body: body && (this.#prose ??= new Prose(host)).render(body),
    };
    // What came late goes below the rest. Like the buttons it waits for the end, or it would be pushed down.
    const early = (name: keyof typeof parts): unknown => (!host.late.has(name) && parts[name]) || nothing;
    const late = streaming ? [] : [...host.late].map((name) => parts[name as keyof typeof parts]);
    this.#hasActions = !!actions?.length && !streaming;
    // An empty title keeps the host's `title` attribute from showing as a tooltip.
    return host.whenLoaded(
      html`<div class="panel" part="base" title="">
        ${early('image_url')}
        <h3 class="title" part="title"><bdi>${inline(host, title)}</bdi></h3>
        ${early('subtitle')}${early('body')}<slot
        ></slot
        >${late}${this.#hasActions ? html`<genui-action-bar part="actions" exportparts="button,inert,status,retry,dialog,confirm,cancel,pending,done,failed,expired,unknown" .actions=${actions}></genui-action-bar>` : nothing}
      </div>`,
    );
  }
}
