import type { LitElement, ReactiveController } from 'lit';
import { ancestry } from './composed-tree.js';

/** A valid locale for `Intl`, from the nearest `lang`. */
export function localeOf(element: Element): string {
  const lang = [...ancestry(element)].find((ancestor) => ancestor.getAttribute('lang'))?.getAttribute('lang');
  try {
    return Intl.getCanonicalLocales(lang?.replace(/_/g, '-') ?? 'en')[0]!;
  } catch {
    return 'en';
  }
}

/**
 * Keeps an outermost element in step with the page's language and theme. Many dark pages never declare
 * `color-scheme`, so the theme is read from the colour of the inherited text.
 */
export class FollowPage implements ReactiveController {
  readonly #probe = document.createElement('i');
  readonly #language = new MutationObserver(() => this.host.requestUpdate());

  constructor(private readonly host: LitElement) {
    // No event reports a change of inherited colour, except the end of a transition.
    Object.assign(this.#probe.style, { position: 'absolute', transition: 'color 1ms' });
    this.#probe.addEventListener('transitionend', () => this.#matchScheme());
    host.addController(this);
  }

  hostConnected(): void {
    this.host.renderRoot.prepend(this.#probe);
    this.#language.observe(document.documentElement, { attributeFilter: ['lang'] });
    this.#matchScheme();
  }

  hostDisconnected(): void {
    this.#language.disconnect();
  }

  #matchScheme(): void {
    const { color } = getComputedStyle(this.#probe);
    const [first = 0, green = 0, blue = 0] = color.match(/[\d.]+/g)?.map(Number) ?? [];
    const luma = 0.3 * first + 0.59 * green + 0.11 * blue;
    const lightness = color.startsWith('rgb')
      ? luma / 255
      : color.startsWith('color')
        ? luma
        : color.startsWith('ok')
          ? first
          : first / 100;
    this.host.style.colorScheme = lightness > 0.58 ? 'dark' : 'light';
  }
}
