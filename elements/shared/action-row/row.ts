import { css, html } from 'lit';
import { setAction } from '../../../registry/forms/set-action.js';
import { Lazy } from '../../../registry/lazy.js';
import { Backoff } from '../../../src/timing/backoff.js';
import type { ActionRequest } from '../../../src/wire/action-protocol.js';
import type { BlockElement } from '../../base/block-element.js';
import { token } from '../../base/tokens.js';
import { inline } from '../../markdown/inline.js';
import { labelOf } from './label.js';
import type { LiveRow } from './live-row.js';

/** Inert text has the box of the button that it may become, so going live moves nothing. */
export const rowStyles = css`
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .row > .button {
    display: flex;
    align-items: center;
    justify-content: center;
    line-height: 1.4;
    text-align: start;
  }
  /* An arrow, which shows once the link is live. */
  .row > .link::after {
    content: '';
    flex: none;
    width: 0.45em;
    height: 0.45em;
    margin-inline-start: 0.55em;
    border: solid;
    border-width: 1.5px 1.5px 0 0;
    background: linear-gradient(to bottom right, transparent 42%, currentColor 0 58%, transparent 0);
    opacity: 0.7;
    visibility: hidden;
  }
  .row > .link:dir(rtl)::after {
    scale: -1 1;
  }
  .row > span.button {
    border-style: dashed;
    background: none;
    box-shadow: none;
    color: ${token('text-muted')};
    cursor: auto;
  }
`;

const liveRow = /* @__PURE__ */ new Lazy(() => import('./live-row.js'));

/** A row of actions. They are text until `LiveRow` has loaded, which it does only if one of them could go live. */
export class ActionRow {
  live: LiveRow | undefined;
  #counted = false;
  readonly #backoff = new Backoff({ first: 1000, longest: 30_000 });

  constructor(private readonly host: BlockElement) {}

  render(actions: readonly ActionRequest[]): unknown {
    const { host } = this;
    const { endpoint, pageActions, actionHost } = host.environment;
    if (this.live) return this.live.render(actions);
    if (
      actions.some(
        ({ type, url }) => url || type === setAction || endpoint || Object.keys(pageActions ?? {})[0],
      )
    ) {
      this.#load();
    } else if (host.status.intact && !this.#counted) {
      this.#counted = true;
      for (const counter of ['actionsChecked', 'blockedAtGate1'] as const)
        actions.forEach(() => actionHost?.count(host.status.component, counter));
    }
    return html`<div class="row" part="actions">
      ${actions.map((action) => html`<span class="button ${action.url ? 'link' : ''}" part="inert">${inline(host, labelOf(action), false)}</span>`)}
    </div>`;
  }

  #load(): void {
    const { host } = this;
    liveRow.load().then(
      ({ LiveRow }) => (this.live ??= new LiveRow(host)),
      () => setTimeout(() => host.isConnected && host.requestUpdate(), this.#backoff.next()),
    );
  }
}
