import { css, html, nothing, type ReactiveController } from 'lit';
import { token } from '../core/tokens.js';
import type { GenuiTabs } from './tabs.js';

export class TabsView implements ReactiveController {
  static readonly styles = [
    css`
      [role='tablist'] {
        display: flex;
        overflow-x: auto;
        box-shadow: inset 0 -1px ${token('border')};
        scrollbar-width: none;
      }
      button {
        flex: none;
        max-width: 85%;
        min-height: 2.5rem;
        padding: 0.25em 0.875em;
        border: 0;
        background: none;
        color: ${token('text-muted')};
        font: inherit;
        font-size: 0.875em;
        font-weight: 500;
        cursor: pointer;
      }
      button:hover,
      [aria-selected='true'] {
        color: inherit;
      }
      [aria-selected='true'] {
        box-shadow: inset 0 -2px ${token('accent')};
      }
      [role='tabpanel'] {
        margin-top: ${token('gap')};
      }
      [role='tabpanel']:focus-visible {
        outline-offset: 2px;
      }
      @media (forced-colors: active) {
        [aria-selected='true'] {
          border-bottom: 2px solid Highlight;
        }
      }
    `,
  ];

  constructor(private readonly host: GenuiTabs) {
    host.addController(this);
  }

  /** The reader's tab is found by its label, as a replacement may have moved it. */
  get #open(): number {
    const tabs = this.host.tabs ?? [];
    const { index, label } = Object(this.host.viewState) as { index?: number; label?: string };
    if (Number.isInteger(index) && tabs[index!] && tabs[index!]!.label === label) return index!;
    return Math.max(
      0,
      tabs.findIndex((tab) => tab.label === label),
    );
  }

  hostUpdated(): void {
    const root = this.host.shadowRoot!;
    if (root.activeElement?.ariaSelected === 'false')
      root.querySelector<HTMLElement>('[aria-selected=true]')!.focus({ preventScroll: true });
  }

  render(): unknown {
    const { tabs } = this.host;
    if (!tabs?.length) return nothing;
    const open = this.#open;
    const buttons = tabs.map(
      ({ label }, index) =>
        html`<button
          type="button"
          role="tab"
          id="tab-${index}"
          part=${index === open ? 'tab selected' : 'tab'}
          aria-selected=${index === open}
          aria-controls="panel"
          tabindex=${index === open ? 0 : -1}
          @click=${() => this.#choose(index)}
        >
          ${label}
        </button>`,
    );
    return html`<div role="tablist" part="tablist" @keydown=${this.#step}>${buttons}</div>
      <div class="stack" role="tabpanel" id="panel" part="panel" aria-labelledby="tab-${open}" tabindex="0">
        <slot name="tabs-${open}"></slot>
      </div>`;
  }

  #choose(index: number): void {
    const { host } = this;
    host.viewState = { index, label: host.tabs![index]!.label };
    host.shadowRoot!.getElementById(`tab-${index}`)!.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  readonly #step = (event: KeyboardEvent): void => {
    const { length } = this.host.tabs!;
    const open = this.#open;
    const forward = getComputedStyle(this.host).direction === 'rtl' ? -1 : 1;
    const next = { ArrowRight: open + forward, ArrowLeft: open - forward, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#choose((next + length) % length);
  };
}
