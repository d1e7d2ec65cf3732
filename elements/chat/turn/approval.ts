import { css, html, nothing } from 'lit';
import type { Approval } from '../../../src/chat/approvals.js';
import type { PageVersion } from '../../../src/chat/state/conversation.js';
import { isObject } from '../../../src/parse/json.js';
import { token } from '../../base/tokens.js';
import { button } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { icon } from '../icons.js';
import type { TurnHost } from './turn-host.js';

const outcomeStrings = {
  chosen: chatStrings.approvalChosen,
  declined: chatStrings.approvalDeclined,
  approved: chatStrings.approvalGiven,
  running: chatStrings.approvalRunning,
  done: chatStrings.approvalDone,
  failed: chatStrings.approvalFailed,
  unknown: chatStrings.approvalUnknown,
  dropped: chatStrings.approvalDropped,
};

/** The model wrote the input, so a character that would hide or reorder text is shown as its code. */
const plainText = (value: unknown): string =>
  (typeof value === 'string' && value ? value : JSON.stringify(value, null, 2)).replace(
    /[\p{Bidi_Control}\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu,
    (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`,
  );

function renderInput(input: unknown): unknown {
  const fields = isObject(input) ? Object.entries(input) : input == null ? [] : [['input', input]];
  const rows = fields.map(
    ([name, value]) =>
      html`<dt dir="auto">${plainText(name)}</dt>
        <dd dir="auto">${plainText(value)}</dd>`,
  );
  return rows.length ? html`<dl>${rows}</dl>` : nothing;
}

/** A call that waits for the reader: what will run, with its real input, and afterwards what became of it. */
export function renderApproval(
  host: TurnHost,
  version: PageVersion,
  { id, title, input, state }: Approval,
): unknown {
  const { client, focusInput } = host.context;
  const decide = async (isApproved: boolean): Promise<void> => {
    focusInput();
    if (!(await client.decide(version, id, isApproved))) host.flash(host.say(chatStrings.decisionNotSent));
  };
  const choices = html`<div class="choices">
    ${button({ label: host.say(chatStrings.decline), class: 'button', once: true }, () => decide(false))}
    ${button({ label: host.say(chatStrings.approve), class: 'button primary', once: true }, () => decide(true))}
  </div>`;
  // A newer server may know more states.
  const outcome = state === 'waiting' ? undefined : (outcomeStrings[state] ?? outcomeStrings.unknown);
  const mark =
    state === 'done' || state === 'approved'
      ? 'done'
      : state === 'failed' || state === 'unknown'
        ? 'warning'
        : undefined;
  return html`<div part="approval" class="panel" role="group" aria-label=${title}>
    <p class="title" dir="auto">${title}</p>
    ${renderInput(input)}
    <div class="outcome">
      <p class="muted" role="status">
        ${mark && icon(mark)}${host.say(outcome ?? chatStrings.approvalWaiting)}
      </p>
      ${outcome ? nothing : choices}
    </div>
  </div>`;
}

export const approvalStyles = css`
  [part='approval'] {
    max-width: 34em;
    margin-top: 12px;
  }
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 4px 16px;
    margin: 8px 0 0;
    font-size: 0.875em;
  }
  dt {
    color: ${token('text-muted')};
  }
  dd {
    margin: 0;
    white-space: pre-wrap;
  }
  .outcome,
  .outcome p,
  .choices {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .outcome {
    flex-wrap: wrap;
    justify-content: space-between;
    min-height: 2.25rem;
    margin-top: 12px;
  }
  @media print {
    .choices {
      display: none;
    }
  }
`;
