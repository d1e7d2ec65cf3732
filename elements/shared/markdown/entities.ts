import { Lazy } from '../../../registry/lazy.js';
import type { GenuiElement } from '../../base/genui-element.js';

/** The table of HTML's 2,000 names is large, so it loads only for a text that uses one. */
export const entities = /* @__PURE__ */ new Lazy(
  async () => (await import('entities/decode')).decodeHTMLStrict,
);

export const hasEntity = (text: string): boolean =>
  /&(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/i.test(text);

export const decodeEntities = (host: GenuiElement, text: string): string =>
  (hasEntity(text) && host.use(entities)?.(text)) || text;
