import type { App } from '@modelcontextprotocol/ext-apps';
import { dialogEvent } from '../shared/action-row/confirm-dialog.js';

const dialogMargin = 16;

const within = <Tag extends keyof HTMLElementTagNameMap>(
  event: Event,
  tag: Tag,
): HTMLElementTagNameMap[Tag] | undefined =>
  event.composedPath().find((target) => (target as Element).localName === tag) as never;

function openLink(event: MouseEvent, app: App): void {
  const link = within(event, 'a');
  if (!link?.href || event.defaultPrevented || event.button > 1) return;
  event.preventDefault();
  app.openLink({ url: link.href }).catch(console.warn);
}

/** Without `allow-forms`, which a host need not grant, the browser fires no `submit`. Enter clicks the button too. */
function submitForm(event: MouseEvent): void {
  const button = within(event, 'button');
  if (button?.type !== 'submit' || !button.form || event.defaultPrevented) return;
  event.preventDefault();
  button.form.dispatchEvent(new SubmitEvent('submit', { cancelable: true, submitter: button }));
}

/** A dialog opens in the middle of its frame, which may be lower than the dialog or far taller than the screen. */
function placeDialog(event: Event): void {
  const dialog = within(event, 'dialog')!;
  const { style } = document.body;
  dialog.style.maxHeight = 'none';
  const height = dialog.offsetHeight;
  const { top } = dialog.previousElementSibling!.getBoundingClientRect();
  dialog.style.marginBlock = `${Math.max(dialogMargin, Math.min(top, innerHeight) - dialogMargin - height)}px auto`;
  dialog.style.maxHeight = `calc(100% - ${2 * dialogMargin}px)`;
  style.minHeight = `${height + 2 * dialogMargin}px`;
  dialog.addEventListener('close', () => (style.minHeight = ''));
}

/** Does through the host, or by other means, what a sandboxed frame may not do itself. */
export function bridgeSandbox(app: App): void {
  for (const type of ['click', 'auxclick'] as const) addEventListener(type, (event) => openLink(event, app));
  addEventListener('click', submitForm);
  addEventListener(dialogEvent, placeDialog);
  addEventListener('genui-download', (event) => {
    if (!app.getHostCapabilities()?.downloadFile) return;
    event.preventDefault();
    const { name, type: mimeType, text } = event.detail;
    const resource = { uri: `file:///${encodeURIComponent(name)}`, mimeType, text };
    app.downloadFile({ contents: [{ type: 'resource', resource }] }).catch(console.warn);
  });
}
