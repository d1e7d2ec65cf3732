import type { Attachment } from '../../src/answer/turn.js';
import { download } from '../base/download.js';
import type { Backend } from './backend.js';
import { thumbnailOf } from './pictures.js';

/** One reader's files on the server. */
export class Files {
  readonly #thumbnails = new Map<string, Promise<ImageBitmap | undefined>>();

  constructor(private readonly backend: Backend) {}

  /** Nothing if the picture cannot be had. `own` is the file itself, where the page still has it. */
  thumbnail(id: string, own?: Blob): Promise<ImageBitmap | undefined> {
    const make = async (): Promise<ImageBitmap> => thumbnailOf(own ?? (await this.#fetch(id)));
    if (!this.#thumbnails.has(id))
      this.#thumbnails.set(
        id,
        make().catch(() => void this.#thumbnails.delete(id)),
      );
    return this.#thumbnails.get(id)!;
  }

  async download({ id, name }: Attachment): Promise<void> {
    // With no type of its own, it cannot open as a page of this origin.
    download(new Blob([await this.#fetch(id)], { type: 'application/octet-stream' }), name);
  }

  async #fetch(id: string): Promise<Blob> {
    const response = await this.backend.post({ op: 'download', id }, {});
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response.blob();
  }
}
