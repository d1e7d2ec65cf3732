import { css, html } from 'lit';
import { Lazy } from '../../../registry/lazy.js';
import type { ActionRequest } from '../../../src/actions/client.js';
import { humanize } from '../../../src/resolve/readable.js';
import type { BlockElement } from '../../base/block-element.js';
import { token } from '../../base/tokens.js';
import { inline } from '../../markdown/inline.js';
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
    line-height: 1.4;
    text-align: start;
  }
  .row > .link {
    padding-inline-end: 2em;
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

export const labelOf = ({ label, type }: ActionRequest): string =>
  `${label ?? ''}`.trim() || humanize(`${type}`);

/** A row of actions. They are text until the gates have loaded, which they do only for a link or if any action is declared. */
export class ActionRow {
  live: LiveRow | undefined;
  #counted = false;
  #retryDelay = 1000;

  constructor(private readonly host: BlockElement) {}

  render(actions: readonly ActionRequest[]): unknown {
    const { host } = this;
    const { endpoint, pageActions, actionHost } = host.environment;
    if (this.live) return this.live.render(actions);
    if (actions.some(({ url }) => url || endpoint || Object.keys(pageActions ?? {})[0])) {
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
      () => setTimeout(() => host.isConnected && host.requestUpdate(), (this.#retryDelay *= 1.5)),
    );
  }
}
