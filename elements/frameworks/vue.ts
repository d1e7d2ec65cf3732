import {
  defineComponent,
  getCurrentInstance,
  h,
  inject,
  nextTick,
  onErrorCaptured,
  onMounted,
  provide,
  ref,
  shallowRef,
  Teleport,
  watch,
  type Component,
  type InjectionKey,
  type Ref,
} from 'vue';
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

const containerKey: InjectionKey<Container> = Symbol('genui-container');

const Block = defineComponent(
  (props: { portal: Portal<Component> }) => {
    const { container, component } = props.portal;
    provide(containerKey, container);
    const { config } = getCurrentInstance()!.appContext;
    onErrorCaptured((error) => {
      // Vue reports the errors of event handlers here too, and the component outlives those.
      void nextTick(() => container.childElementCount || container.textContent || failBlock(container));
      if (config.errorHandler) return true;
      // In development Vue would throw it, in the middle of rendering the other blocks.
      console.error(error);
      return false;
    });
    return () => h(Teleport, { to: container }, h(component, props.portal.props));
  },
  { props: ['portal'] },
);

/** Apart from the outlet's own content, which a growing block must not render again. */
const Blocks = defineComponent(
  (props: { outlet: Ref<HTMLElement | undefined> }) => {
    const instance = getCurrentInstance()!;
    let open: Portal<Component>[] = [];
    const portals = new Portals<Component>('vue', (next, urgent) => {
      open = next;
      if (urgent) instance.update();
      else instance.proxy!.$forceUpdate();
    });
    onMounted(() => portals.listen(props.outlet.value!));
    return () => open.map((portal) => h(Block, { key: portal.key, portal }));
  },
  { props: ['outlet'] },
);

/** The `mount` of a block that `component` draws, with the context of the `<BlockOutlet>` around its stream. */
export function mountVue<Props extends object>(component: Component<Props>): Mount<Props> {
  return mountThroughOutlet('vue', component);
}

/** Renders the Vue blocks of every stream and chat inside it. It adds no box to the layout. */
export const BlockOutlet = defineComponent((_, { slots }) => {
  const outlet = shallowRef<HTMLElement>();
  return () =>
    h('div', { ref: outlet, style: { display: 'contents' } }, [slots.default?.(), h(Blocks, { outlet })]);
});

/** As `ref`, but the value is kept under `name` with the block's answer. It must be plain JSON. */
export function useViewState<Value>(name: string, initial: Value): Ref<Value> {
  const container = inject(containerKey, undefined);
  const state = ref(savedState(container, name, initial)) as Ref<Value>;
  // A copy, as Vue's proxies cannot be cloned into storage.
  watch(
    () => JSON.stringify(state.value) ?? 'null',
    (json) => saveState(container, name, JSON.parse(json)),
  );
  return state;
}
