'use client';

import {
  Component,
  createContext,
  createElement,
  memo,
  Suspense,
  useContext,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentType,
  type Dispatch,
  type ReactNode,
  type SetStateAction,
} from 'react';
import { createPortal, flushSync } from 'react-dom';
import type { Container } from '../../registry/definition.js';
import {
  failBlock,
  mountThroughOutlet,
  Portals,
  savedState,
  saveState,
  type Mount,
  type Portal,
} from './portals.js';

type ReactPortal = Portal<ComponentType<object>>;

const ContainerContext = createContext<Container | undefined>(undefined);

/** A component that throws or suspends costs its own block, and not the app around it. */
const Block = memo(
  class extends Component<{ portal: ReactPortal }, { failed: boolean }> {
    override state = { failed: false };

    static getDerivedStateFromError(): object {
      return { failed: true };
    }

    override componentDidCatch(): void {
      failBlock(this.props.portal.container);
    }

    override render(): ReactNode {
      const { container, component, props } = this.props.portal;
      const content = createElement(Suspense, null, createElement(component, props));
      return (
        !this.state.failed &&
        createPortal(createElement(ContainerContext.Provider, { value: container }, content), container)
      );
    }
  },
);

/** The `mount` of a block that `component` draws, with the context of the `<BlockOutlet>` around its stream. */
export function mountReact<Props extends object>(component: ComponentType<Props>): Mount<Props> {
  return mountThroughOutlet('react', component);
}

/** Renders the React blocks of every stream and chat inside it. It adds no box to the layout. */
export function BlockOutlet({ children }: { children?: ReactNode }): ReactNode {
  const outlet = useRef<HTMLElement>(null);
  const [open, setOpen] = useState<ReactPortal[]>([]);
  const [portals] = useState(
    () =>
      new Portals<ComponentType<object>>('react', (next, urgent) =>
        urgent ? flushSync(() => setOpen(next)) : setOpen(next),
      ),
  );
  useLayoutEffect(() => portals.listen(outlet.current!), [portals]);
  const blocks = open.map((portal) => createElement(Block, { key: portal.key, portal }));
  return createElement('div', { ref: outlet, style: { display: 'contents' } }, children, blocks);
}

/** As `useState`, but the value is kept under `name` with the block's answer. It must be plain JSON. */
export function useViewState<Value>(name: string, initial: Value): [Value, Dispatch<SetStateAction<Value>>] {
  const container = useContext(ContainerContext);
  const [value, setValue] = useState(() => savedState(container, name, initial));
  const saved = useRef(value);
  useEffect(() => {
    if (value !== saved.current) saveState(container, name, (saved.current = value));
  }, [container, name, value]);
  return [value, setValue];
}
