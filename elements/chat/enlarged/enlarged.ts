import { html, nothing, type ReactiveController } from 'lit';
import { shownVersion } from '../../../src/chat/state/conversation.js';
import { Printing } from '../../shared/printing.js';
import { savedProperties } from '../../stream/saved.js';
import { savedStrings } from '../../stream/saved.strings.js';
import type { GenuiStream } from '../../stream/stream.js';
import { iconButton } from '../button.js';
import type { ChatElement } from '../chat-element.js';
import { chatStrings } from '../chat.strings.js';
import { SharingView } from './sharing.js';

/** A chat that is narrower than this, in pixels, takes the whole window while an answer is enlarged. */
const roomyWidth = 1100;

const problemStrings = {
  deleted: savedStrings.savedMissing,
  'signed-out': savedStrings.savedSignedOut,
  unreachable: savedStrings.savedNotLoaded,
};

/** The wide panel beside the log, for a saved answer or a turn's. A turn moves its own stream there, with all its state. */
export class EnlargedView implements ReactiveController {
  readonly #printing: Printing;
  #sharing: SharingView | undefined;
  #savedStream: GenuiStream | undefined;
  #wasOpen = false;
  #needsWindow = false;

  constructor(private readonly host: ChatElement) {
    host.addController(this);
    this.#printing = new Printing(host);
  }

  get isOpen(): boolean {
    const { enlarged, savedAnswer } = this.host.client?.state ?? {};
    return !!(enlarged ?? savedAnswer);
  }

  hostUpdated(): void {
    const { host, isOpen } = this;
    const panel = host.renderRoot.querySelector<HTMLElement>('[part=panel]');
    this.#drawSavedAnswer();
    if (!panel || !host.isConnected) return;
    const isOpening = isOpen && !this.#wasOpen;
    this.#wasOpen = isOpen;
    if (isOpening) this.#needsWindow = panel.offsetWidth < Math.min(roomyWidth, innerWidth);
    // As a popover it is drawn over the page, whatever clips or transforms the chat. Paper has no "over".
    const popover = isOpen && this.#needsWindow && !this.#printing.active ? 'manual' : null;
    if (panel.popover !== popover) panel.popover = popover;
    if (popover) panel.togglePopover(true);
    if (isOpening) panel.querySelector<HTMLElement>('.enlarged-body')!.focus({ preventScroll: true });
  }

  render(): unknown {
    const { host } = this;
    const client = host.client!;
    const { enlarged, savedAnswer, features } = client.state;
    if (!this.isOpen) return nothing;
    const { id, info, problem } = savedAnswer ?? {};
    if (id && this.#sharing?.id !== id) this.#sharing = new SharingView(host, id);
    const sharing = info?.own && features?.sharing ? this.#sharing : undefined;
    const title = info?.title ?? (enlarged && !enlarged.origin && shownVersion(enlarged).message);
    return html`<div part="enlarged" role="group" aria-labelledby="enlarged-title">
      <div class="bar">
        <bdi class="title" id="enlarged-title">${title || host.say(chatStrings.enlargedAnswer)}</bdi>
        ${sharing?.renderButton(info!)}
        ${iconButton('close', host.say(chatStrings.closeEnlarged), () => this.close())}
      </div>
      ${sharing?.render(info!)}
      <div class="enlarged-body" tabindex="0" role="group" aria-label=${host.say(chatStrings.enlargedAnswer)}>
        <p class="muted" role="status" ?hidden=${!problem}>${problem && host.say(problemStrings[problem])}</p>
        <slot name="enlarged"></slot>
      </div>
    </div>`;
  }

  close(): void {
    const { host } = this;
    const { savedAnswer } = host.client!.state;
    host.client!.enlarge(undefined);
    // An enlarged turn takes the focus back itself.
    if (savedAnswer) void host.updateComplete.then(() => host.transcript!.focusInput());
  }

  /** In the light DOM, as every answer is. It has no conversation, and so no `reply`. */
  #drawSavedAnswer(): void {
    const { host } = this;
    const { snapshot, info } = host.client?.state.savedAnswer ?? {};
    if (this.#savedStream?.value !== snapshot) this.#savedStream = void this.#savedStream?.remove();
    if (!snapshot) return;
    const stream = this.#savedStream ?? document.createElement('genui-stream');
    Object.assign(stream, host.transcript!.streamSettings, { actions: host.actions, slot: 'enlarged' });
    if (!this.#savedStream)
      host.append((this.#savedStream = Object.assign(stream, savedProperties(snapshot, info!.own))));
  }
}
