/** Registers elements. Harmless twice, beside another copy of the library, and on a server. */
export function register(...classes: (CustomElementConstructor & { readonly tag: string })[]): void {
  if (typeof document === 'undefined') return;
  for (const element of classes)
    if (!customElements.get(element.tag)) customElements.define(element.tag, element);
}
