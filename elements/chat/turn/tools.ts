import { html, nothing } from 'lit';
import { blocksToMarkdown } from '../../../src/answer/to-markdown.js';
import { hasBlocks, selectableVersions, type PageVersion } from '../../../src/chat/state/conversation.js';
import type { Phrase } from '../../base/phrase.js';
import type { GenuiStream } from '../../stream/stream.js';
import { button, iconButton } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { copyText } from '../clipboard.js';
import type { IconName } from '../icons.js';
import type { ChatTurn, TurnButton } from './app-buttons.js';
import type { TurnHost } from './turn-host.js';

export interface EndedAnswer {
  version: PageVersion;
  stream: GenuiStream;
  isUnsent: boolean;
  canAskAgain: boolean;
}

function markdownOf(stream: GenuiStream): string {
  const { locale, timeZone } = stream.environment;
  const options = { locale, timeZone, views: stream.snapshot().views };
  return blocksToMarkdown(stream.life?.answer.blocks() ?? [], options);
}

function renderVersions(host: TurnHost, shown: PageVersion): unknown {
  const { turn, context } = host;
  const versions = selectableVersions(turn);
  const at = versions.indexOf(shown);
  const step = (name: IconName, phrase: Phrase, version: PageVersion | undefined): unknown =>
    iconButton(name, host.say(phrase), () => context.client.thread.select(turn, version!), {
      disabled: !version,
    });
  return versions.length > 1 && at >= 0
    ? html`${step('previous', chatStrings.previousVersion, versions[at - 1])}
        <span class="muted count" dir="ltr">${at + 1} / ${versions.length}</span>
        ${step('next', chatStrings.nextVersion, versions[at + 1])}`
    : nothing;
}

/** The buttons under an answer that has ended. */
export function renderTools(
  host: TurnHost,
  { version, stream, isUnsent, canAskAgain }: EndedAnswer,
): unknown {
  const { turn } = host;
  const { client, focusInput } = host.context;
  const tool = (icon: IconName, phrase: Phrase, act: () => unknown, look = 'quiet'): unknown =>
    button({ icon, label: host.say(phrase), class: look, once: true }, act);
  const copy = async (): Promise<void> => host.flash(host.say(await copyText(markdownOf(stream))));
  const retry = (): unknown => (focusInput(), client.retry(turn));
  const remove = (): unknown => (focusInput(), client.thread.removeUnsent(turn));
  const hasFailed = isUnsent || version.state === 'failed' || version.state === 'running';
  const hasContent = version.length || version.state === 'running';
  return [
    isUnsent ? nothing : renderVersions(host, version),
    hasContent ? tool('copy', chatStrings.copyAnswer, copy) : nothing,
    canAskAgain
      ? tool('retry', chatStrings.retryAnswer, retry, hasFailed ? 'quiet urged' : 'quiet')
      : nothing,
    isUnsent && !turn.origin ? tool('delete', chatStrings.removeMessage, remove) : nothing,
    hasBlocks(version) && client.state.enlarged !== turn
      ? tool('enlarge', chatStrings.enlargeAnswer, () => client.enlarge(turn), 'quiet enlarge')
      : nothing,
  ];
}

export function renderAppButtons(host: TurnHost, { version, stream }: EndedAnswer): unknown {
  const { client, turnButtons } = host.context;
  const turn: ChatTurn = {
    id: host.turn.id,
    conversation: client.state.conversation.id,
    message: version.message,
    get markdown() {
      return markdownOf(stream);
    },
    get snapshot() {
      return stream.snapshot();
    },
  };
  const run = async (own: TurnButton): Promise<void> => {
    try {
      const result = await own.run(turn);
      if (typeof result === 'string') host.flash(result);
    } catch (error) {
      console.error('genui-elements: a turn button failed.', error);
      host.flash(host.say(chatStrings.stepFailed));
    }
  };
  return (version.length ? turnButtons : [])
    .filter((own) => own.when?.(turn) ?? true)
    .map((own) => button({ label: own.label, part: 'app-button', once: true }, () => run(own)));
}
