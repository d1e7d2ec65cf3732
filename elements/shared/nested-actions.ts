import { html } from 'lit';
import type { BlockElement } from '../base/block-element.js';

/** The buttons inside another block, whose element must register `<genui-action-bar>`. */
export const renderActions = (actions: readonly unknown[]): unknown =>
  html`<genui-action-bar
    part="actions"
    exportparts="button,irreversible,inert,status,retry,dialog,confirm,cancel,pending,done,failed,expired,unknown"
    .actions=${actions}
  ></genui-action-bar>`;

/** For after an update: the height of `host` is not known until its buttons are drawn. */
export function settleActions(host: BlockElement): void {
  for (const bar of host.renderRoot.querySelectorAll('genui-action-bar')) {
    bar.renderNow();
    if (bar.pending) host.waitFor(bar.pending);
  }
}
