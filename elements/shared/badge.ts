import { css, html, nothing } from 'lit';
import type { badge } from '../../registry/fields.js';
import type { ValueOf } from '../../registry/schema/props.js';
import type { BlockElement } from '../base/block-element.js';
import { token } from '../base/tokens.js';
import { inline } from '../markdown/inline.js';

export type Badge = ValueOf<typeof badge>;

/** Each tone, with the other words that models use for it. Any other word is neutral. */
const tones = Object.entries({
  info: /^(info|accent|primary)$/i,
  success: /^(success|good|positive|ok)$/i,
  warning: /^(warn(ing)?|caution)$/i,
  danger: /^(danger|error|critical|negative|bad|destructive)$/i,
});

export const badgeStyles = css`
  .badge {
    --tone: ${token('text-muted')};
    display: inline-block;
    max-width: 100%;
    padding: 0.1em 0.5em;
    border: 1px solid transparent;
    border-radius: 0.5em;
    background: color-mix(in srgb, var(--wash, var(--tone)) 11%, transparent);
    color: var(--tone);
    font-size: var(--badge-size, 0.857em);
    font-weight: 500;
    line-height: 1.35;
  }
  .badge.info {
    --tone: ${token('accent')};
  }
  .badge.success {
    --tone: ${token('success')};
    --wash: color-mix(in srgb, var(--tone) 30%, #0b5);
  }
  .badge.warning {
    --tone: ${token('warning')};
    --wash: color-mix(in srgb, var(--tone) 20%, #fa0);
  }
  .badge.danger {
    --tone: ${token('danger')};
  }
`;

/** `content`, which is drawn already, as a badge. */
export function inBadge(content: unknown, tone: unknown): unknown {
  const [name = 'neutral'] = tones.find(([, words]) => typeof tone === 'string' && words.test(tone)) ?? [];
  return html`<span class="badge ${name}" part="badge ${name}">${content}</span>`;
}

export function renderBadge(host: BlockElement, badge: Badge | undefined): unknown {
  const { text, tone } = badge && typeof badge === 'object' ? badge : { text: badge, tone: undefined };
  return text ? inBadge(html`<bdi>${inline(host, text)}</bdi>`, tone) : nothing;
}
