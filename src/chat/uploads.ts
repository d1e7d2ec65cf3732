import { fitInOneRequest, isImage, maxBytesOf, mediaTypeOf } from '../model/files.js';
import { parseJson } from '../parse/json.js';
import type { Attachment } from '../wire/turn.js';
import type { Files } from './files.js';
import type { Services } from './services.js';
import type { FileRefusal } from './state/state.js';

/** A picture larger than this, in bytes, is not even decoded. */
const largestPicture = 50_000_000;

/** A proxy in front of the handler may answer 413 too, but not with the handler's code. */
async function refusalOf(response: Response): Promise<FileRefusal['reason']> {
  if (response.status === 415) return 'fileUnreadable';
  const { code } = Object(parseJson(await response.text())) as { code?: unknown };
  return code === 'too_large' ? 'fileTooManyCells' : 'fileNotUploaded';
}

/** Checks and uploads the files for the next message, each as it is added. */
export class Uploads {
  readonly #running = new Map<Attachment, AbortController>();

  constructor(
    private readonly services: Services,
    private readonly files: Files,
  ) {
    const { store } = services;
    store.subscribe(() => {
      for (const [file, upload] of this.#running) if (!store.state.files.includes(file)) upload.abort();
    });
  }

  /** The media types that may be attached. */
  get types(): readonly string[] {
    const types = this.services.store.state.features?.attachments;
    return Array.isArray(types) ? types : [];
  }

  add(given: Iterable<File>): void {
    this.services.store.dispatch({ type: 'refusals_dismissed' });
    for (const content of given) void this.#add(content);
  }

  remove(file: Attachment): void {
    this.services.store.dispatch({ type: 'files_removed', files: [file] });
  }

  async #add(content: File): Promise<void> {
    const { store } = this.services;
    const { name } = content;
    const file = { id: '', name, type: mediaTypeOf(name) ?? '', size: 0 };
    store.dispatch({ type: 'file_added', file });
    const { signal } = this.#running.set(file, new AbortController()).get(file)!;
    const reason = await this.#upload(file, content, signal).catch(() => 'fileNotUploaded' as const);
    this.#running.delete(file);
    if (reason && !signal.aborted)
      store.dispatch({ type: 'files_removed', files: [file], refusal: { name, type: file.type, reason } });
  }

  /** Resolves to why it was refused, if it was. */
  async #upload(file: Attachment, given: File, signal: AbortSignal): Promise<FileRefusal['reason'] | void> {
    const { store, page, endpoint } = this.services;
    const { type } = file;
    if (!this.types.includes(type)) return 'fileWrongType';
    const isPicture = isImage(type) && given.size <= largestPicture;
    const fitted = isPicture ? await page.fitPicture(given).catch(() => undefined) : given;
    const content = fitted && this.types.includes(mediaTypeOf(fitted.name)!) ? fitted : given;
    const { size } = content;
    if (size > maxBytesOf(type)) return 'fileTooLarge';
    if (!fitted?.size) return 'fileUnreadable';
    const accepted = store.state.files.filter((other) => other.size);
    if (!fitInOneRequest([...accepted, { type, size }])) return 'fileOneTooMany';
    store.dispatch({ type: 'file_changed', file, fields: { size } });
    const response = await endpoint.upload(content, signal);
    if (!response.ok) return refusalOf(response);
    const fields = (await response.json()) as Attachment;
    this.files.loadThumbnail({ ...file, ...fields }, content);
    store.dispatch({ type: 'file_changed', file, fields });
  }
}
