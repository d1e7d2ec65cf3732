import type { ChatClient } from '../../../src/chat/client.js';
import type { PageTurn } from '../../../src/chat/state/conversation.js';
import type { GenuiElement } from '../../base/genui-element.js';
import type { GenuiStream } from '../../stream/stream.js';
import type { TurnButton } from './app-buttons.js';

/** What a turn gets from its chat. */
export interface TurnContext {
  readonly client: ChatClient;
  /** The settings that a stream does not inherit as context. */
  readonly streamSettings: Partial<GenuiStream>;
  /** Links to these addresses may be live. */
  readonly links: Set<string>;
  readonly turnButtons: readonly TurnButton[];
  /** The parent of an enlarged answer. */
  readonly host: HTMLElement;
  /** For a button that is about to go, and would take the focus with it. */
  focusInput(): void;
}

/** A `<genui-turn>`, as its parts see it. */
export interface TurnHost extends GenuiElement {
  context: TurnContext;
  turn: PageTurn;
  /** Shows a few words for a moment. */
  flash(text: string): void;
}
