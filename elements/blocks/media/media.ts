import { html, nothing } from 'lit';
import { media } from '../../../registry/blocks/media.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { drawing } from '../../shared/icons/icon.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import { linkTo } from '../../shared/linked.js';
import { loadable, renderPicture, type Loadable } from '../../shared/pictures/picture.js';
import { mediaStrings } from './media.strings.js';
import { mediaStyles } from './media.styles.js';

const audioFile = /\.(mp3|m4a|aac|wav|flac|og[ag]|opus)([?#]|$)/i;

/**
 * Audio or video. Its player is made when the reader presses Play, so nothing loads before that.
 *
 * @csspart base
 * @csspart title
 * @csspart play
 * @csspart poster
 * @csspart player
 * @csspart link - The address of a file that cannot be played here.
 */
export class GenuiMedia extends blockElement(media) {
  static override styles = [baseStyles, iconStyles, mediaStyles];

  /** The file that the reader asked for. Another that takes its place needs a press of its own. */
  #started: string | undefined;

  /** A player in a closed tab or section has no box, and no controls to stop it with. */
  readonly #hiding = new ResizeObserver(([entry]) => {
    if (!entry!.contentRect.width) (entry!.target as HTMLMediaElement).pause();
  });

  constructor() {
    super();
    this.addController({
      hostDisconnected: () => {
        this.#started = undefined;
        this.#hiding.disconnect();
      },
    });
  }

  protected override render(): unknown {
    const { title, url } = this;
    if (!url) return nothing;
    const file = loadable(this, url, 'media');
    const kind = this.kind ?? (audioFile.test(url) ? 'audio' : 'video');
    const address = html`<p class="muted"><bdi>${linkTo(this, url, url) ?? url}</bdi></p>`;
    const stage =
      file &&
      html`<div class="stage">
        ${file.failed ? html`<div><p class="muted" role="status">${this.say(mediaStrings.mediaFailed)}</p></div>` : file.src === this.#started ? this.#player(kind, file) : this.#cover(kind, file)}
      </div>`;
    return this.whenLoaded(
      html`<div
        class="${file && kind === 'video' ? 'section' : 'panel'} ${file ? kind : ''}"
        part="base"
        title=""
      >
        ${title ? html`<h3 class="title" part="title"><bdi>${inline(this, title)}</bdi></h3>` : nothing}
        ${stage}${!file || file.failed ? address : nothing}
      </div>`,
    );
  }

  #cover(kind: string, { src }: Loadable): unknown {
    const action = this.say(kind === 'audio' ? mediaStrings.mediaPlayAudio : mediaStrings.mediaPlayVideo);
    const label = [action, withoutMarks(this, this.title)].filter(Boolean).join(': ');
    return html`<button part="play" type="button" aria-label=${label} @click=${() => this.#play(src)}>
      ${kind === 'video' ? renderPicture(this, this.poster, 'poster') : nothing}
      <span class="disc">${drawing('M8 5v14l11-7z')}</span>
      ${kind === 'audio' ? action : nothing}
    </button>`;
  }

  #player(kind: string, { src, onError }: Loadable): unknown {
    const name = withoutMarks(this, this.title) || nothing;
    return kind === 'audio'
      ? html`<audio part="player" controls aria-label=${name} src=${src} @error=${onError}></audio>`
      : html`<video
          part="player"
          controls
          playsinline
          aria-label=${name}
          src=${src}
          @error=${onError}
        ></video>`;
  }

  /** It starts within the press, or Safari would not let it. */
  #play(src: string): void {
    this.#started = src;
    this.requestUpdate();
    this.renderNow();
    const player = this.renderRoot.querySelector<HTMLMediaElement>('[part=player]');
    if (player) this.#hiding.observe(player);
    player?.focus({ preventScroll: true });
    // A file that fails has an event of its own, and otherwise the controls are there.
    player?.play().catch(() => {});
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-media': GenuiMedia;
  }
}
