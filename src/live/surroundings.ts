import type { DataSet } from '../../registry/definition.js';
import type { Lazy } from '../../registry/lazy.js';

/** What an answer's expressions need from outside it. */
export interface Surroundings {
  /** What the reader or the page has given `name`. */
  input(name: string): unknown;
  /** `withheld` stands for a set that exists, but whose rows are not at hand. */
  findData(name: string): DataSet | 'withheld' | undefined;
  locale(): string;
  timeZone(): string;
  today(): string;
  /** No more names will come. */
  isFinal(): boolean;
  /** Starts to load `code`, and is true until it is in or has failed. The answer is then read again. */
  waitsFor(code: Lazy<unknown>): boolean;
  /** The answer is being checked on a server, and not drawn. */
  readonly checking: boolean;
}
