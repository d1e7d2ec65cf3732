import { html, nothing, type ReactiveController } from 'lit';
import { Lazy } from '../../../registry/lazy.js';
import type { BlockElement } from '../../base/block-element.js';
import { Prose } from '../../markdown/prose.js';
import { renderActions, settleActions } from '../../shared/nested-actions.js';
import type { Extras } from './card-extras.js';

interface CardContent extends Extras {
  body?: string | undefined;
  actions?: readonly unknown[] | undefined;
  /** The names of its looks, as classes. */
  look?: string;
}

const extrasCode = /* @__PURE__ */ new Lazy(() => import('./card-extras.js'));

/** Draws what a card and a product card have in common. */
export class CardFrame implements ReactiveController {
  #prose: Prose | undefined;

  constructor(private readonly host: BlockElement) {
    host.addController(this);
  }

  hostUpdated(): void {
    settleActions(this.host);
  }

  /** `own` has the parts that the block has drawn itself, by their fields' names. */
  render(content: CardContent, title: unknown, own: Record<string, unknown>): unknown {
    const { host } = this;
    const { streaming } = host.status;
    const { body, actions } = content;
    const hasExtras = content.image_url || content.logo || content.icon || content.badge;
    const extras = hasExtras ? host.use(extrasCode) : undefined;
    const parts: Record<PropertyKey, unknown> = {
      ...own,
      ...extras?.partsOf(host, content),
      body: body && (this.#prose ??= new Prose(host)).render(body),
    };
    // What came late goes below the rest. Like the buttons it waits for the end, or it would be pushed down.
    const early = (name: string): unknown => (!host.late.has(name) && parts[name]) || nothing;
    const late = streaming ? [] : [...host.late].map((name) => parts[name]);
    const words = html`${title ? html`<h3 class="title" part="title"><bdi>${title}</bdi></h3>` : nothing}
    ${early('subtitle')}`;
    // An empty title keeps the host's `title` attribute from showing as a tooltip.
    return host.whenLoaded(
      html`<div class="panel ${content.look}" part="base" title="">
        ${early('image_url')}
        <div class="content">
          ${extras?.renderHeading(host, content, words, early) ?? words}${early('price')}${early('body')}
          <slot class="blocks nested"></slot>
          ${late}${actions?.length && !streaming ? renderActions(actions) : nothing}
        </div>
      </div>`,
    );
  }
}
