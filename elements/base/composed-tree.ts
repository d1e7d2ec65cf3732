/** `element` and all that encloses it as drawn, through slots and shadow roots. */
export function* ancestry(element: Element | null | undefined): Generator<Element> {
  for (
    ;
    element;
    element = element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host
  ) {
    yield element;
  }
}
