import { Lazy } from '../../registry/lazy.js';

/** A language that fails to load costs no block: its strings are then English. */
const onUse = <Strings>(load: () => Promise<{ default: Strings }>): Lazy<Partial<Strings>> =>
  new Lazy(() =>
    load().then(
      (module) => module.default,
      () => ({}),
    ),
  );

/** English and Chinese stand beside each string. These languages load on first use. */
export const translations = {
  ar: onUse(() => import('./ar.js')),
  de: onUse(() => import('./de.js')),
  es: onUse(() => import('./es.js')),
  fr: onUse(() => import('./fr.js')),
  it: onUse(() => import('./it.js')),
  ja: onUse(() => import('./ja.js')),
  ko: onUse(() => import('./ko.js')),
  nl: onUse(() => import('./nl.js')),
  pl: onUse(() => import('./pl.js')),
  pt: onUse(() => import('./pt.js')),
};
