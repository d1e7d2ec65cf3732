import type { Described } from './describe-elements.js';

const union = (names: string[]): string => names.map((name) => `'${name}'`).join(' | ') || 'never';

/** One element's settable properties, and the attributes whose names differ from them. */
function propsOf({ name, tagName, members = [], attributes = [] }: Described): string {
  const fields = members.flatMap((member) =>
    member.kind === 'field' && !('readonly' in member) ? [member.name] : [],
  );
  const others = attributes.map((attribute) => attribute.name).filter((one) => !fields.includes(one));
  return `  '${tagName}': Settable<genui.${name}, ${union(fields)}, ${union(others)}>;`;
}

const shared = (described: Described[]): string => `import type * as genui from '../elements/index.js';

type Settable<Element, Field extends keyof Element, Attribute extends string> = {
  [Name in Field]?: Element[Name] | undefined;
} & { [Name in Attribute]?: string | undefined };

export interface Props {
${described.map(propsOf).join('\n')}
}

export type Events = Pick<
  GlobalEventHandlersEventMap,
  ${union([...new Set(described.flatMap(({ events = [] }) => events.map(({ name }) => name)))].filter((name) => name?.startsWith('genui-')))}
>;

/** The events bubble, so any of these elements may listen for any of them. */
export type Listeners = { [Name in keyof Events as \`on\${Name}\`]?: (event: Events[Name]) => void };

export type With<Base, Tag extends keyof Props> = Omit<Base, keyof Props[Tag]> & Props[Tag];
`;

const vue = `import type { EmitFn, HTMLAttributes, PublicProps } from 'vue';
import type { Events, Props, With } from './props.js';

type VueListeners = {
  [Name in keyof Events as Name extends \`genui-\${infer Rest}\` ? \`onGenui\${Capitalize<Rest>}\` : never]?: (
    event: Events[Name],
  ) => void;
};

type Components = {
  [Tag in keyof Props]: new () => HTMLElementTagNameMap[Tag] & {
    $props: With<HTMLAttributes, Tag> & PublicProps & VueListeners;
    $emit: EmitFn<{ [Name in keyof Events]: (event: Events[Name]) => void }>;
  };
};

declare module 'vue' {
  interface GlobalComponents extends Components {}
}
`;

const svelte = `import type { HTMLAttributes } from 'svelte/elements';
import type { Listeners, Props, With } from './props.js';

type Elements = { [Tag in keyof Props]: With<HTMLAttributes<HTMLElementTagNameMap[Tag]>, Tag> & Listeners };

declare module 'svelte/elements' {
  interface SvelteHTMLElements extends Elements {}
}
`;

const jsx = `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import type { Listeners, Props, With } from './props.js';

type Base<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element>;
type Elements = { [Tag in keyof Props]: With<Base<HTMLElementTagNameMap[Tag]>, Tag> & Listeners };

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements extends Elements {}
  }
}
`;

/** Template typings for Vue, Svelte and JSX, by path. Each has a module, so that it can be imported. */
export function typings(described: Described[]): Record<string, string> {
  const files = Object.entries({ props: shared(described), vue, svelte, jsx }).flatMap(([name, text]) => {
    const exports = name === 'vue' ? "export * from '../elements/frameworks/vue.js';\n" : 'export {};\n';
    return [
      [`typings/${name}.d.ts`, text + exports],
      [`typings/${name}.js`, exports],
    ];
  });
  return Object.fromEntries(files) as Record<string, string>;
}
