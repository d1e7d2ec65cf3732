import { isImage } from '../model/files.js';
import type { Attachment } from '../wire/turn.js';
import type { Services } from './services.js';

/** The reader's files on the server. */
export class Files {
  /** By the file's id. One that cannot be had resolves to nothing. */
  readonly thumbnails = new Map<string, Promise<ImageBitmap | void>>();

  constructor(private readonly services: Services) {
    services.store.subscribe(({ type }) => type === 'reader_left' && this.thumbnails.clear());
  }

  /** `content` is the file itself, where the page still has it. */
  loadThumbnail({ id, type }: Attachment, content?: Blob): void {
    if (!id || !isImage(type) || this.thumbnails.has(id)) return;
    const picture = content ? Promise.resolve(content) : this.fetch(id);
    this.thumbnails.set(
      id,
      picture.then(this.services.page.thumbnailOf).catch(() => {}),
    );
  }

  async fetch(id: string): Promise<Blob> {
    const response = await this.services.endpoint.post('download', { id }, {});
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response.blob();
  }
}
