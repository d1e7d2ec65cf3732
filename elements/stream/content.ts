import type { BlockDefinition, Mounted, Props } from '../../registry/definition.js';
import type { BlockElement } from '../base/block-element.js';

/** Runs `work`, and throws what a custom element's callbacks threw, which the browser only reports. */
function rethrowing(work: () => void): void {
  let reported: ErrorEvent | undefined;
  const note = (event: ErrorEvent): void => void (reported = event);
  addEventListener('error', note);
  try {
    work();
  } finally {
    removeEventListener('error', note);
  }
  if (reported) throw reported.error;
}

/** What draws one block: a custom element, or a component mounted in a `<div>`. Its methods may throw. */
export class Content {
  element:
    | (HTMLElement & Partial<Pick<BlockElement, 'pending' | 'viewState' | 'renderNow' | 'updateComplete'>>)
    | undefined;
  #props: Props = {};
  #mounted: Mounted<never> | void = undefined;

  constructor(
    readonly definition: BlockDefinition,
    private readonly slot: HTMLElement,
    private saved: unknown,
  ) {}

  /** What the reader did to it. It outlasts a component that is mounted again. */
  get viewState(): unknown {
    return this.element ? this.element.viewState : this.saved;
  }

  update(props: Props, whole: boolean): void {
    const { tag, mount } = this.definition;
    const changed = Object.keys({ ...this.#props, ...props }).filter(
      (name) => props[name] !== this.#props[name],
    );
    if (mount) {
      if (this.#mounted?.update) {
        if (changed.length) this.#mounted.update(props as never);
      } else if (!this.element || (whole && changed.length)) {
        this.remove();
        this.element = document.createElement('div');
        this.element.viewState = this.saved;
        this.slot.prepend(this.element);
        this.#mounted = mount(this.element, props as never);
      } else return;
    } else {
      const assign = (): void => changed.forEach((name) => Reflect.set(this.element!, name, props[name]));
      if (this.element) assign();
      else {
        rethrowing(() => {
          this.element = document.createElement(tag!);
          if (this.saved !== undefined) this.element.viewState = this.saved;
          assign();
          this.slot.prepend(this.element);
        });
      }
      this.element!.renderNow?.();
    }
    this.#props = props;
  }

  remove(): void {
    this.saved = this.viewState;
    try {
      this.#mounted?.unmount?.();
    } catch (error) {
      console.error(error);
    }
    this.element?.remove();
    this.element = this.#mounted = undefined;
  }
}
