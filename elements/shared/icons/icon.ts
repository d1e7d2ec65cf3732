import { html } from 'lit';
import { Lazy } from '../../../registry/lazy.js';
import type { GenuiElement } from '../../base/genui-element.js';

// If they fail to load, every name is unknown.
const icons = /* @__PURE__ */ new Lazy(() => import('./find-icon.js').catch(() => null));

/** For a name that no icon has. */
const neutralIcon = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 7a2 2 0 1 0 0 4 2 2 0 0 0 0-4';

/** Initials, a small number, one character of any script, or an emoji. */
const ownPicture = /^(\p{Lu}{2,3}|\d{1,3}|\p{L}|[^\p{L}\s]{1,12}(?<![ -~]))$/u;

/** A drawing on a grid of 24 units. Its element needs `iconStyles`. */
export const drawing = (path: string): unknown =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

/** Pass the result of `render` through `host.whenLoaded`. */
export function iconNamed(host: GenuiElement, value: string): unknown {
  const name = `${value}`.trim();
  if (name !== 'x' && ownPicture.test(name))
    return html`<span class=${/[\p{L}\d]/u.test(name) ? 'letters' : 'emoji'}>${name}</span>`;
  const finder = host.use(icons);
  const path =
    finder?.commonIcon(name) ?? finder?.rareIcon(name, (file) => host.use(file)) ?? finder?.findIcon(name);
  return drawing(path ?? neutralIcon);
}
