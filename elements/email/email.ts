import { email } from '../../registry/blocks/email.js';
import { blockElement } from '../core/block-element.js';
import { lazyView } from '../core/lazy-view.js';

const view = /* @__PURE__ */ lazyView(() => import('./email.view.js'));

/**
 * An email. Its HTML is reduced to formatting, links and images.
 *
 * @csspart base
 * @csspart title - The subject.
 * @csspart prose - The body.
 */
export class GenuiEmail extends blockElement(email) {
  protected override render(): unknown {
    return view(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-email': GenuiEmail;
  }
}
