import type { PageTurn } from './conversation.js';
import type { GenuiTurn, TurnOwner } from './turn.js';

/** Turns sit in groups, as the browser walks all of an element's children whenever one is added. */
const groupSize = 10;

/** Keeps a chat's light DOM showing a list of turns. */
export class Transcript {
  readonly #elements = new Map<PageTurn, GenuiTurn>();
  readonly #groups: HTMLElement[] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly owner: TurnOwner,
  ) {}

  get elements(): GenuiTurn[] {
    return [...this.#elements.values()];
  }

  elementOf(turn: PageTurn): GenuiTurn | undefined {
    return this.#elements.get(turn);
  }

  show(turns: readonly PageTurn[]): void {
    const wanted = new Set(turns);
    for (const [turn, element] of this.#elements) {
      if (wanted.has(turn)) continue;
      element.remove();
      this.#elements.delete(turn);
    }
    // Before any is added: a group must have been laid out, so that the browser knows its height.
    for (const group of this.#groups.slice(0, -1)) group.toggleAttribute('data-full', true);

    let previous: GenuiTurn | undefined;
    for (const turn of turns) {
      const element =
        this.#elements.get(turn) ??
        Object.assign(document.createElement('genui-turn'), { owner: this.owner, turn });
      this.#elements.set(turn, element);
      if (!element.parentElement || this.#before(element) !== previous) this.#insert(element, previous);
      element.refresh(turn === turns.at(-1));
      previous = element;
    }
    for (const group of this.#groups.filter((group) => !group.firstChild)) {
      group.remove();
      this.#groups.splice(this.#groups.indexOf(group), 1);
    }
  }

  #before({ previousElementSibling, parentElement }: GenuiTurn): Element | undefined {
    const earlier = this.#groups.slice(0, this.#groups.indexOf(parentElement!));
    return (
      previousElementSibling ??
      earlier.findLast((group) => group.lastElementChild)?.lastElementChild ??
      undefined
    );
  }

  #insert(element: GenuiTurn, previous: GenuiTurn | undefined): void {
    const group = previous?.parentElement;
    if (group && (previous.nextElementSibling || group.childElementCount < groupSize))
      return previous.after(element);
    const added = document.createElement('div');
    this.#groups.splice(group ? this.#groups.indexOf(group) + 1 : 0, 0, added);
    if (group) group.after(added);
    else this.host.prepend(added);
    added.append(element);
  }
}
