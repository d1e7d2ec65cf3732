import type { Links } from 'marked';

// The label of a definition, or else any other that no address follows.
const bracketed = /^[ >*+.)\d-]{0,40}\[(?:[^[\]\\]|\\.){1,999}\]:|\[((?:[^[\]\\]|\\.){1,999})\](?!\(\S*\))/gm;

const normal = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase();

/** What one part of a text says of another. A definition usually comes after its use. */
export class References {
  /** The `[name]: address` definitions. */
  readonly links: Links = Object.create(null);
  /** The text of each footnote and numbered source, by its label: `^1` or `1`. */
  readonly notes = new Map<string, string>();
  /** Something was read that the rest of the text may change. */
  provisional = false;
  /** Every definition is known. */
  complete = false;

  #text = '';
  #mentioned: Set<string> | undefined;

  /** The text so far. */
  set text(text: string) {
    this.#text = text;
    this.#mentioned = undefined;
  }

  /** Whether the text has `[label]` anywhere but in a definition or an inline link. */
  mentions(label: string): boolean {
    this.provisional = true;
    this.#mentioned ??= new Set(Array.from(this.#text.matchAll(bracketed), ([, name = '']) => normal(name)));
    return this.#mentioned.has(normal(label));
  }
}
