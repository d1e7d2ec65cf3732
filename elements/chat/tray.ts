import type { Attachment } from '../../src/answer/turn.js';
import { fitInOneRequest, formatOf, isImage, maxBytesOf, mediaTypeOf } from '../../src/model/files.js';
import type { Phrase } from '../base/phrase.js';
import type { Backend } from './backend.js';
import { chatStrings } from './chat.strings.js';
import type { Files } from './files.js';
import { fitPicture } from './pictures.js';

/** A picture larger than this, in bytes, is not even decoded. */
const largestPicture = 50_000_000;

export interface Refusal {
  phrase: Phrase;
  values: Record<string, string | number>;
}

/** The files for the next message. Each is checked and uploaded as it is added, and has no id until then. */
export class Tray {
  items: Attachment[] = [];
  /** Why files that were last added are not among them. */
  refusals: Refusal[] = [];
  readonly #uploads = new Map<Attachment, { stop: AbortController; done: Promise<boolean> }>();

  constructor(
    private readonly backend: Backend,
    private readonly files: Files,
    private readonly changed: () => void,
  ) {}

  get types(): string[] {
    const types = this.backend.features?.attachments;
    return Array.isArray(types) ? types : [];
  }

  get uploaded(): Attachment[] {
    return this.items.filter(({ id }) => id);
  }

  get busy(): boolean {
    return this.#uploads.size > 0;
  }

  /** Resolves when no upload is under way, to whether all of them worked. */
  async settled(): Promise<boolean> {
    while (this.busy)
      if (!(await Promise.all(Array.from(this.#uploads.values(), ({ done }) => done))).every(Boolean))
        return false;
    return true;
  }

  add(files: Iterable<File>): void {
    this.refusals = [];
    for (const file of files) {
      const item = { id: '', name: file.name, type: mediaTypeOf(file.name) ?? '', size: 0 };
      const stop = new AbortController();
      const done = this.#upload(item, file, stop.signal)
        .catch(() => chatStrings.fileNotUploaded)
        .then((phrase) => {
          this.#uploads.delete(item);
          if (phrase && !stop.signal.aborted) this.#refuse(item, phrase);
          this.changed();
          return !phrase;
        });
      this.items.push(item);
      this.#uploads.set(item, { stop, done });
    }
    this.changed();
  }

  remove(item: Attachment): void {
    this.#uploads.get(item)?.stop.abort();
    this.items = this.items.filter((other) => other !== item);
    this.changed();
  }

  /** Empties it, and returns what was uploaded. */
  take(): Attachment[] {
    const { uploaded } = this;
    this.refusals = [];
    for (const item of this.items) this.remove(item);
    return uploaded;
  }

  #refuse(item: Attachment, phrase: Phrase): void {
    const types = this.types.map((type) => formatOf(type).toUpperCase()).join(', ');
    this.refusals.push({ phrase, values: { name: item.name, size: maxBytesOf(item.type) / 1e6, types } });
    this.remove(item);
  }

  /** Resolves to why it was refused, if it was. */
  async #upload(item: Attachment, given: File, signal: AbortSignal): Promise<Phrase | undefined> {
    if (!this.types.includes(item.type)) return chatStrings.fileWrongType;
    const isPicture = isImage(item.type) && given.size <= largestPicture;
    const fitted = isPicture ? await fitPicture(given).catch(() => undefined) : given;
    const file = fitted && this.types.includes(mediaTypeOf(fitted.name)!) ? fitted : given;
    if (file.size > maxBytesOf(item.type)) return chatStrings.fileTooLarge;
    if (!fitted?.size) return chatStrings.fileUnreadable;
    const others = this.items.filter(({ size }) => size);
    if (!fitInOneRequest([...others, { type: item.type, size: file.size }]))
      return chatStrings.fileOneTooMany;
    item.size = file.size;
    const response = await this.backend.upload(file, signal);
    if (!response.ok)
      return response.status === 415 ? chatStrings.fileUnreadable : chatStrings.fileNotUploaded;
    Object.assign(item, await response.json());
    if (isPicture) void this.files.thumbnail(item.id, file);
    return undefined;
  }
}
