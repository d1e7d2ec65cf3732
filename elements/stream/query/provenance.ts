import { html, nothing } from 'lit';
import { Lazy } from '../../../registry/lazy.js';
import type { AnsweredRequest } from '../../../src/data/query/request.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { queryStrings } from './query.strings.js';
import { adoptQueryStyles } from './query.styles.js';

const wording = /* @__PURE__ */ new Lazy(() => import('./describe-request.js'));
const opened = new WeakSet<GenuiElement>();
const mostShown = 12;

/** The button on a block that opens "How this was computed". Its content is made only once it is opened. */
export function renderProvenance(host: GenuiElement, requests: readonly AnsweredRequest[]): unknown {
  adoptQueryStyles(host);
  const title = host.say(queryStrings.howComputed);
  const toggle = ({ newState }: ToggleEvent): void => {
    opened[newState === 'open' ? 'add' : 'delete'](host);
    host.requestUpdate();
    wording.load().then(
      () => host.requestUpdate(),
      () => {},
    );
  };
  const describe = opened.has(host) ? wording.value?.renderRequest : undefined;
  return html`<button
      class="how"
      part="how"
      type="button"
      popovertarget="provenance"
      title=${title}
      aria-label=${title}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.5" />
        <path d="M8 7.5V11M8 5v.01" />
      </svg>
    </button>
    <div
      class="provenance"
      part="provenance"
      id="provenance"
      popover
      role="dialog"
      aria-label=${title}
      @toggle=${toggle}
    >
      <h3 class="title">${title}</h3>
      ${describe ? requests.slice(0, mostShown).map((request) => describe(host, request)) : nothing}
    </div>`;
}
