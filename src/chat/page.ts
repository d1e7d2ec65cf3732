import type { BodyOf } from '../wire/operations.js';
import type { PageTurn } from './state/conversation.js';

/** What one tab tells the others that have the same chat. */
export type TabMessage = 'changed' | 'reset';

/** An area is absent where the browser blocks it. */
export interface StorageAreas {
  /** Which of the two holds the conversations. */
  kind: 'session' | 'local';
  session: Storage | undefined;
  local: Storage | undefined;
}

/** All that the client needs of the page around it. */
export interface ChatPage {
  /** Names the chat in storage. */
  readonly name: string;
  readonly storageKey: string | undefined;
  /** Absent if nothing may be stored, as is `visitor`. */
  readonly storage: StorageAreas | undefined;
  readonly visitor: { id(create: boolean): string | undefined; forget(): void } | undefined;
  /** Sends a request to the endpoint, with the page's headers. With `body`, it is a JSON POST. */
  fetch(body: object | undefined, init: RequestInit): Promise<Response>;
  /** What goes with the message of `turn`: what the page can draw and do, and what its reader is looking at. */
  describe(turn: PageTurn): Promise<Partial<BodyOf<'chat'>>>;
  /** Hands `saveInput` whatever the reader has done to an answer since the last time. */
  flushInput(): void;
  isHidden(): boolean;
  broadcast(message: TabMessage): void;
  /** The picture in a size that a model takes. It rejects if the file is no picture. */
  fitPicture(file: File): Promise<File>;
  thumbnailOf(picture: Blob): Promise<ImageBitmap>;
}
