import { createContext } from '@lit/context';
import type { Registry } from '../../registry/registry.js';
import type { Answer } from '../../src/answer.js';
import type { BlockCounter } from '../../src/metrics.js';

/** How to reach the server's handler. */
export interface Connection {
  endpoint?: string | undefined;
  /** A function is called for each request, so that it can give a fresh token. */
  headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>) | undefined;
  credentials?: RequestCredentials | undefined;
}

/** What the action client needs of the answer that its buttons belong to. One object an answer. */
export interface ActionHost {
  readonly answer: Answer;
  /** Saved in snapshots and restored from them. It must stay plain JSON. */
  readonly actionStates: Record<string, unknown>;
  /** Replaces the block with this id. */
  replace(id: string, block: unknown): void;
  count(component: string, counter: BlockCounter): void;
}

/** What an element inherits from the genui elements around it. */
export interface Environment extends Connection {
  locale: string;
  strings: Readonly<Record<string, string>>;
  linkHosts: readonly string[];
  imageHosts: readonly string[];
  registry?: Registry | undefined;
  /** The page's own action declarations, by type. */
  pageActions?: Readonly<Record<string, unknown>> | undefined;
  /** Absent outside a `<genui-stream>`. */
  actionHost?: ActionHost | undefined;
}

/** The block that an element is drawn in. */
export interface BlockStatus {
  /** Its place in the answer, such as `1.0`. */
  path: string;
  id: string | undefined;
  /** Its label in metrics. */
  component: string;
  /** More of it may still arrive. */
  streaming: boolean;
  /** It is whole and undamaged, so its actions may go live. */
  intact: boolean;
}

// Strings, not symbols, so that two copies of the library on one page understand each other.
export const environmentContext = /* @__PURE__ */ createContext<Environment>('genui-environment');
export const blockContext = /* @__PURE__ */ createContext<BlockStatus>('genui-block');
