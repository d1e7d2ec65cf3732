import { html, nothing } from 'lit';
import { tabs } from '../../../registry/blocks/tabs.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { widthOf } from '../../base/columns.js';
import { cueOverflow } from '../../base/overflow-cue.js';
import { inline } from '../../markdown/inline.js';
import { Printing } from '../../shared/printing.js';
import { onReveal } from '../../shared/reveal.js';
import { tabsStyles } from './tabs.styles.js';

/** About how many characters of labels fit across a phone. */
const phoneLength = 48;

/**
 * Alternative views, one shown at a time. The reader's choice is kept in `viewState`.
 *
 * @slot tabs-N - The blocks of tab N, counted from 0.
 * @csspart tablist
 * @csspart tab
 * @csspart selected - The open tab.
 * @csspart panel
 */
export class GenuiTabs extends blockElement(tabs) {
  static override styles = [baseStyles, tabsStyles];

  readonly #printing = new Printing(this);

  constructor() {
    super();
    onReveal(this, (index) => {
      this.#choose(index);
      this.renderNow();
    });
  }

  /** The reader's tab is found by its label, as a replacement may have moved it. */
  get #open(): number {
    const tabs = this.tabs ?? [];
    const { index, label } = Object(this.viewState) as { index?: number; label?: string };
    if (Number.isInteger(index) && tabs[index!] && tabs[index!]!.label === label) return index!;
    return Math.max(
      0,
      tabs.findIndex((tab) => tab.label === label),
    );
  }

  protected override updated(): void {
    const root = this.shadowRoot!;
    const list = root.querySelector<HTMLElement>('[role=tablist]');
    if (list) cueOverflow(list);
    if (root.activeElement?.ariaSelected === 'false')
      root.querySelector<HTMLElement>('[aria-selected=true]')!.focus({ preventScroll: true });
  }

  protected override render(): unknown {
    const { tabs } = this;
    if (!tabs?.length) return nothing;
    if (this.#printing.active)
      return tabs.map(
        ({ label }, index) =>
          html`<h3 class="title">${inline(this, label)}</h3>
            <div class="blocks"><slot name="tabs-${index}"></slot></div>`,
      );
    const open = this.#open;
    // The labels keep their height on two lines, so nothing beneath them moves when the last has come.
    const length = tabs.reduce((sum, { label }) => sum + widthOf(`${label}`) + 3, 0);
    const isCrowded = !this.status.streaming && length > phoneLength && length < 1.8 * phoneLength;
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
          ${this.#label(label)}
        </button>`,
    );
    return this.whenLoaded(
      html`<div class=${isCrowded ? 'crowded' : ''} role="tablist" part="tablist" @keydown=${this.#step}>
          ${buttons}
        </div>
        <div
          class="blocks"
          role="tabpanel"
          id="panel"
          part="panel"
          aria-labelledby="tab-${open}"
          tabindex="0"
        >
          <slot name="tabs-${open}"></slot>
        </div>`,
    );
  }

  /** Where tabs are crowded, "Day 1 · Kyoto" breaks at its dot. */
  #label(label: string): unknown {
    const [, first, mark, rest] = /^([^*_~`[]{1,20}?)( · | [–—-] |: )(.+)$/.exec(label) ?? [];
    return rest
      ? html`${first}<span class="mark">${mark}</span>${inline(this, rest, false)}`
      : inline(this, label, false);
  }

  #choose(index: number): void {
    this.viewState = { index, label: this.tabs![index]!.label };
    this.shadowRoot!.getElementById(`tab-${index}`)!.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  readonly #step = (event: KeyboardEvent): void => {
    const { length } = this.tabs!;
    const open = this.#open;
    const forward = getComputedStyle(this).direction === 'rtl' ? -1 : 1;
    const next = { ArrowRight: open + forward, ArrowLeft: open - forward, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#choose((next + length) % length);
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-tabs': GenuiTabs;
  }
}
