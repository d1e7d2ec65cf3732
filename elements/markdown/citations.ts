// Ties `[1]`, in any text of an answer, to a block of sources. A citation is drawn as a link with no address, so it
// goes live by gaining attributes, and nothing moves.

import type { ReactiveController } from 'lit';
import type { TextHost } from './addresses.js';

export interface CitedSource {
  title: string;
  /** The attributes of a link to it, if the page allows one. */
  link: Record<string, string> | undefined;
  /** Moves the reader to its line. */
  show(): void;
}

export interface SourceList {
  /** The place of its block in the answer. */
  path: string;
  sourceAt(index: number): CitedSource | undefined;
}

const inDocumentOrder = (a: string, b: string): number => {
  const [left, right] = [a, b].map((path) => path.split('.').map(Number)) as [number[], number[]];
  return left.map((step, at) => step - (right[at] ?? -1)).find(Boolean) ?? -1;
};

/** The lists of sources in one answer, and the texts that may cite them. */
class Citations {
  readonly texts = new Set<Citing>();
  readonly #lists = new Map<object, SourceList>();

  get isEmpty(): boolean {
    return !this.#lists.size;
  }

  /** Without `list`, takes back the one that `owner` gave. */
  publish(owner: object, list?: SourceList): void {
    if (list) this.#lists.set(owner, list);
    else if (!this.#lists.delete(owner)) return;
    for (const text of this.texts) text.tie();
  }

  /** The lists after `path`, and then those before it, with the nearest first. */
  listsFor(path: string): SourceList[] {
    const lists = [...this.#lists.values()].sort((a, b) => inDocumentOrder(a.path, b.path));
    const before = lists.filter((list) => inDocumentOrder(list.path, path) < 0);
    return [...lists.slice(before.length), ...before.reverse()];
  }
}

const byAnswer = new WeakMap<object, Citations>();

/** Nothing outside an answer. */
export function citationsOf({ environment: { actionHost: answer } }: TextHost): Citations | undefined {
  if (answer && !byAnswer.has(answer)) byAnswer.set(answer, new Citations());
  return answer && byAnswer.get(answer);
}

/** Keeps the citations that one element draws tied to their sources. */
class Citing implements ReactiveController {
  #citations: Citations | undefined;
  readonly #sources = new WeakMap<Element, CitedSource>();

  constructor(private readonly host: TextHost) {
    host.addController(this);
    host.renderRoot.addEventListener('click', (event) => {
      const source = this.#sources.get(event.target as Element);
      if (!source || source.link) return;
      // A fragment cannot name an element in a shadow root, and the page's router may own the hash.
      event.preventDefault();
      source.show();
    });
  }

  hostUpdated(): void {
    this.hostDisconnected();
    this.#citations = this.host.isConnected ? citationsOf(this.host) : undefined;
    this.#citations?.texts.add(this);
    if (this.#citations?.isEmpty === false) this.tie();
  }

  hostDisconnected(): void {
    this.#citations?.texts.delete(this);
  }

  tie(): void {
    const { status, renderRoot } = this.host;
    // A text that is still arriving may yet list sources of its own.
    if (status?.streaming) return;
    const lists = this.#citations!.listsFor(status?.path ?? '');
    for (const anchor of renderRoot.querySelectorAll<HTMLElement>('[data-source]')) {
      const index = Number(anchor.dataset.source) - 1;
      const source = lists.map((list) => list.sourceAt(index)).find(Boolean);
      const attributes = source && { title: source.title, ...(source.link ?? { href: '#', part: 'link' }) };
      for (const name of ['href', 'target', 'rel', 'part', 'title']) {
        const value = (attributes as Record<string, string> | undefined)?.[name];
        if (value === undefined) anchor.removeAttribute(name);
        else anchor.setAttribute(name, value);
      }
      if (source) this.#sources.set(anchor, source);
      else this.#sources.delete(anchor);
    }
  }
}

const citing = new WeakMap<TextHost, Citing>();

/** From now on, each `[data-source]` that `host` draws leads to the answer's source of that number. */
export function tieCitations(host: TextHost): void {
  if (!citing.has(host)) citing.set(host, new Citing(host));
}
