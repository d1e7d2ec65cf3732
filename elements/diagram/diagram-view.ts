import { html, nothing, render } from 'lit';
import { addStyles } from '../base/add-styles.js';
import type { GenuiElement } from '../base/genui-element.js';
import { cueOverflow } from '../base/overflow-cue.js';
import { closeIcon, toolButton, toolStyles } from '../base/tool-button.js';
import { diagramStrings } from './diagram.strings.js';
import { diagramStyles } from './diagram.styles.js';
import { minScale, type Rendered } from './render.js';
import { toPicture } from './sanitize.js';

export { renderDiagram } from './render.js';

const sourceIcon = 'm5.5 4.5-3.5 3.5 3.5 3.5m5-7 3.5 3.5-3.5 3.5';
const enlargeIcon = 'M9.5 2.5h4v4m0-4-4.2 4.2M6.5 13.5h-4v-4m0 4 4.2-4.2';

/** A picture is laid out for a page whose text has this size, and scales with the page's. */
const baseFontSize = 16;

/** Makes an element that shows a diagram, with `code` under it on request. */
export function diagramView(host: GenuiElement, { svg, width }: Rendered, code: HTMLElement): HTMLElement {
  for (const styles of [toolStyles, diagramStyles]) addStyles(host, styles);
  const view = Object.assign(document.createElement('div'), { className: 'diagram', part: 'diagram' });
  view.style.setProperty('--width', `${width / baseFontSize}`);
  view.style.setProperty('--min-scale', `${minScale}`);
  const name = host.say(diagramStrings.diagram);
  const picture = toPicture(svg);
  const dialog = (): HTMLDialogElement => view.querySelector('dialog')!;
  const state = { showsSource: false, enlarged: false };

  const scroller = (content: Node): unknown =>
    html`<div class="diagram-scroller" dir="ltr" tabindex="0" role="group" aria-label=${name}>
      <div class="diagram-picture">${content}</div>
    </div>`;

  function enlarge(): void {
    update({ enlarged: true });
    dialog().showModal();
  }

  function closeFromBackdrop({ target }: Event): void {
    if (target === dialog()) dialog().close();
  }

  function update(change: Partial<typeof state>): void {
    const { showsSource, enlarged } = Object.assign(state, change);
    const close = toolButton(host.say(diagramStrings.diagramClose), closeIcon, () => dialog().close());
    render(
      html`<div class="diagram-bar">
          ${toolButton(host.say(diagramStrings.diagramSource), sourceIcon, () => update({ showsSource: !showsSource }), showsSource)}
          ${toolButton(host.say(diagramStrings.diagramEnlarge), enlargeIcon, enlarge)}
        </div>
        ${scroller(picture)}${showsSource ? code : nothing}
        <dialog aria-label=${name} @close=${() => update({ enlarged: false })} @click=${closeFromBackdrop}>
          ${
            enlarged
              ? html`<div class="diagram-bar">${close}</div>
                  ${scroller(picture.cloneNode(true))}`
              : nothing
          }
        </dialog>`,
      view,
    );
  }

  update({});
  cueOverflow(view.querySelector('.diagram-scroller')!);
  return view;
}
