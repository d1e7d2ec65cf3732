import type { Container, Mounted } from '../../registry/definition.js';
import { faultEvent } from '../base/block-element.js';

/** A component that an outlet renders into a block's container, as a part of the app's own tree. */
export interface Portal<Component> {
  key: number;
  container: Container;
  component: Component;
  props: object;
}

export type Mount<Props> = (container: Container, props: Props) => Mounted<Props>;

interface Claim<Component> {
  component: Component;
  props: object;
  mounted?: Mounted<object>;
}

/** A block's `mount` that hands `component` to the nearest outlet of `framework` around the block. */
export function mountThroughOutlet<Props extends object>(
  framework: string,
  component: unknown,
): Mount<Props> {
  return (container, props) => {
    const detail: Claim<unknown> = { component, props };
    container.dispatchEvent(new CustomEvent(`genui-${framework}`, { detail, bubbles: true, composed: true }));
    if (!detail.mounted)
      throw new Error(`Put a <BlockOutlet> from genui-elements/${framework} around the stream or the chat.`);
    return detail.mounted;
  };
}

/** The portals of one outlet. */
export class Portals<Component> {
  readonly #open = new Map<number, Portal<Component>>();
  #count = 0;

  /** If `urgent`, `render` must finish before it returns, as the block's slot is measured next. */
  constructor(
    private readonly framework: string,
    private readonly render: (portals: Portal<Component>[], urgent: boolean) => void,
  ) {}

  /** Takes the blocks inside `outlet`, until the returned function is called. */
  listen(outlet: HTMLElement): () => void {
    const listening = new AbortController();
    outlet.addEventListener(
      `genui-${this.framework}`,
      (event) => this.#claim(event as CustomEvent),
      listening,
    );
    return () => listening.abort();
  }

  #claim(event: CustomEvent<Claim<Component>>): void {
    event.stopPropagation();
    const { detail } = event;
    const portal = { key: this.#count++, container: event.composedPath()[0] as Container };
    const update = (props: object): void => {
      this.#open.set(portal.key, { ...portal, component: detail.component, props });
      this.render([...this.#open.values()], true);
    };
    const unmount = (): void => {
      this.#open.delete(portal.key);
      this.render([...this.#open.values()], false);
    };
    detail.mounted = { update, unmount };
    update(detail.props);
  }
}

/** Turns the block into text. */
export function failBlock(container: Container): void {
  container.dispatchEvent(new CustomEvent(faultEvent, { detail: 'element-failed', bubbles: true }));
}

export function savedState<Value>(container: Container | undefined, name: string, initial: Value): Value {
  const state = Object(container?.viewState) as Record<string, Value>;
  return Object.hasOwn(state, name) ? state[name]! : initial;
}

export function saveState(container: Container | undefined, name: string, value: unknown): void {
  if (!container) return;
  container.viewState = { ...Object(container.viewState), [name]: value };
  // A chat saves its reader's input when it hears this.
  container.dispatchEvent(new Event('change', { bubbles: true, composed: true }));
}
