import type { BlockElement } from '../core/block-element.js';
import { lazyView, type ViewClass } from '../core/lazy-view.js';
import type * as views from './views.js';

/** As `lazyView`, for the views that are too small to be worth a request each. */
export function smallView<Host extends BlockElement>(
  pick: (all: typeof views) => ViewClass<Host>,
): (host: Host) => unknown {
  return lazyView(async () => ({ default: pick(await import('./views.js')) }));
}
