export type ElementClass = CustomElementConstructor & {
  readonly tag: string;
  /** The elements that it draws. */
  readonly uses?: readonly ElementClass[];
};

/** Registers elements and those that they draw. Harmless twice, beside another copy of the library, and on a server. */
export function register(...classes: readonly ElementClass[]): void {
  if (typeof document === 'undefined') return;
  for (const element of classes) {
    register(...(element.uses ?? []));
    if (!customElements.get(element.tag)) customElements.define(element.tag, element);
  }
}
