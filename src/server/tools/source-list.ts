import { sources as sourcesBlock } from '../../../registry/blocks/sources.js';
import { clip } from '../../../registry/clip.js';
import type { Source } from '../../model/model.js';
import type { WireEvent } from '../../wire/events.js';

const maxSources = 50;
const maxTextLength = 300;
const maxUrlLength = 2000;

const shorten = (text: unknown): string | undefined => clip(String(text ?? ''), maxTextLength) || undefined;

export const tidySource = ({ title, url, quote }: Source): Source => {
  const address = url && `${url}`.length <= maxUrlLength ? `${url}` : undefined;
  return { title: shorten(title) ?? shorten(address) ?? '…', url: address, quote: shorten(quote) };
};

/** What one answer rests on, in the order by which it cites them. */
export class SourceList {
  readonly #items: Source[] = [];

  /** Returns its number, unless the list is full. */
  add(source: Source): number | undefined {
    const { title, url, quote } = source;
    const known = this.#items.findIndex(
      (item) => item.url === url && item.quote === quote && (url || item.title === title),
    );
    if (known >= 0) return known + 1;
    return this.#items.length < maxSources ? this.#items.push(source) : undefined;
  }

  /** The list, for the end of the answer. */
  events(): WireEvent[] {
    const block = { type: sourcesBlock.kind, items: this.#items };
    return this.#items.length ? [{ type: 'block', id: 'genui-sources', block }] : [];
  }
}
