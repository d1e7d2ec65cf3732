const revealEvent = 'genui-reveal';

/** Asks each block around `element` to show the part that holds it. They have done so when this returns. */
export function reveal(element: Element): void {
  element.dispatchEvent(new Event(revealEvent, { bubbles: true }));
}

/** For a block whose children are in slots named `…-N`: `show` gets the N of a child that asks to be seen. */
export function onReveal(host: Element, show: (index: number) => void): void {
  host.addEventListener(revealEvent, (event) => {
    const path = event.composedPath() as Element[];
    const [index] = /\d+$/.exec(path.find((element) => element.parentElement === host)?.slot ?? '') ?? [];
    if (index) show(+index);
  });
}
