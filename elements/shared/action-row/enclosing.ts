import type { LitElement } from 'lit';
import { ancestry } from '../../base/composed-tree.js';

const enclosing = (element: Element, tag: string): Element[] =>
  [...ancestry(element)].filter(({ localName }) => localName === tag);

export const enclosingStream = (element: Element): LitElement | undefined =>
  enclosing(element, 'genui-stream')[0] as LitElement | undefined;

/** The innermost comes first. */
export const enclosingSlots = (element: Element): HTMLElement[] =>
  enclosing(element, 'genui-slot') as HTMLElement[];
