import { Lazy } from '../../../registry/lazy.js';
import type { GenuiElement } from '../../base/genui-element.js';

/** The table of HTML's 2,000 names is large, so it loads only for a text that uses one. */
export const entities = /* @__PURE__ */ new Lazy(
  async () => (await import('entities/decode')).decodeHTMLStrict,
);

const entity = /&(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;

export const hasEntity = (text: string): boolean => text.search(entity) >= 0;

export const decodeEntities = (host: GenuiElement, text: string): string =>
  text.replace(entity, (name) => host.use(entities)?.(name) ?? name);
