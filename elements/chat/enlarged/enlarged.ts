import { html, nothing, type ReactiveController } from 'lit';
import type { ChatClient } from '../../../src/chat/client.js';
import { shownVersion } from '../../../src/chat/state/conversation.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { Printing } from '../../shared/printing.js';
import { iconButton } from '../button.js';
import { chatStrings } from '../chat.strings.js';

/** A chat that is narrower than this, in pixels, takes the whole window while an answer is enlarged. */
const roomyWidth = 1100;

/** The wide panel beside the log. A turn puts its own stream there, so nothing that the reader did is lost. */
export class EnlargedView implements ReactiveController {
  readonly #printing: Printing;
  #wasOpen = false;
  #needsWindow = false;

  constructor(private readonly host: GenuiElement & { client: ChatClient | undefined }) {
    host.addController(this);
    this.#printing = new Printing(host);
  }

  get isOpen(): boolean {
    return !!this.host.client?.state.enlarged;
  }

  hostUpdated(): void {
    const { host, isOpen } = this;
    const panel = host.renderRoot.querySelector<HTMLElement>('[part=panel]');
    if (!panel || !host.isConnected) return;
    const isOpening = isOpen && !this.#wasOpen;
    this.#wasOpen = isOpen;
    if (isOpening) this.#needsWindow = panel.offsetWidth < Math.min(roomyWidth, innerWidth);
    // As a popover it is drawn over the page, whatever clips or transforms the chat. Paper has no "over".
    const popover = isOpen && this.#needsWindow && !this.#printing.active ? 'manual' : null;
    if (panel.popover !== popover) panel.popover = popover;
    if (popover) panel.togglePopover(true);
    if (isOpening) panel.querySelector<HTMLElement>('.sheet')!.focus({ preventScroll: true });
  }

  render(): unknown {
    const { host } = this;
    const client = host.client!;
    const { enlarged } = client.state;
    if (!enlarged) return nothing;
    const { message } = shownVersion(enlarged);
    const title = (!enlarged.origin && message) || host.say(chatStrings.enlargedAnswer);
    return html`<div part="enlarged" role="group" aria-labelledby="enlarged-title">
      <div class="bar">
        <bdi class="title" id="enlarged-title">${title}</bdi>
        ${iconButton('close', host.say(chatStrings.closeEnlarged), () => client.enlarge(undefined))}
      </div>
      <div class="sheet" tabindex="0" role="group" aria-label=${host.say(chatStrings.enlargedAnswer)}>
        <slot name="enlarged"></slot>
      </div>
    </div>`;
  }
}
