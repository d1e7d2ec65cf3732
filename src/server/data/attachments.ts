import { imageDimensionsFromData } from 'image-dimensions';
import { randomId } from '../../actions/keys.js';
import type { Attachment } from '../../answer/turn.js';
import {
  fileLimits,
  fitInOneRequest,
  formatOf,
  imagesAndText,
  isImage,
  maxBytesOf,
  mediaTypeOf,
  type FileFormat,
} from '../../model/files.js';
import type { FilePart } from '../../model/model.js';
import { holderOf } from '../conversations/caller.js';
import type { Holders } from '../conversations/holders.js';
import type { ChatSettings } from '../conversations/options.js';
import { partTtl, type FilePointer, type Head } from '../conversations/records.js';
import { malformed, readName, readText } from '../http/fields.js';
import type { Identity, Operation } from '../http/operation.js';
import type { RateLimiter } from '../http/rate-limit.js';
import { readBytes } from '../http/read-body.js';
import { Refusal } from '../http/refusal.js';
import { readJson, sha256 } from '../stores/json.js';
import type { Store } from '../stores/store.js';

interface StoredFile {
  file: Attachment;
  base64: string;
  /** When its key expires. */
  keepUntil: number;
}

/** How long an upload waits for a message to name it. */
const unsentTtl = 24 * 60 * 60_000;
const maxNameLength = 120;

/** How each binary document begins, in hexadecimal. */
const signatures: Partial<Record<FileFormat, string>> = {
  pdf: '25504446',
  docx: '504b0304',
  xlsx: '504b0304',
  doc: 'd0cf11e0',
  xls: 'd0cf11e0',
};

// Loaded only for a file, so that the rest of this entry needs nothing from Node.
const nodeBuffer = async (): Promise<BufferConstructor> => (await import('node:buffer')).Buffer;

/** The holder is part of the key, so that nobody can name another's file. */
export const fileKey = async (holder: string, id: string): Promise<string> =>
  `file:${await sha256(JSON.stringify([holder, id]))}`;

export async function readFile(store: Store, key: string): Promise<FilePart | undefined> {
  const { file, base64 = '' } = (await readJson<StoredFile>(store, key)) ?? {};
  return (
    file && {
      type: 'file',
      name: file.name,
      mediaType: file.type,
      bytes: (await nodeBuffer()).from(base64, 'base64'),
    }
  );
}

/** The type of what `bytes` really are. Pictures are often saved under the wrong extension. */
function checkedType(bytes: Buffer, named: string): string | undefined {
  if (isImage(named)) {
    const image = imageDimensionsFromData(bytes);
    return image && Math.max(image.width, image.height) <= fileLimits.imageSide
      ? `image/${image.type}`
      : undefined;
  }
  const start = bytes.subarray(0, 1024);
  const signature = signatures[formatOf(named)];
  const fits = signature ? start.includes(signature, 0, 'hex') : !start.includes(0);
  return fits && bytes.length ? named : undefined;
}

function acceptedTypes({ attachments, model }: ChatSettings<never>): readonly string[] {
  const readable = model?.fileTypes ?? imagesAndText;
  if (!Array.isArray(attachments)) return attachments ? readable : [];
  return (attachments as string[]).flatMap((entry) => {
    const types = readable.filter(
      (type) => [type, type.replace(/\/.*/, '/*')].includes(entry) || type === mediaTypeOf(entry),
    );
    if (!types.length)
      throw new TypeError(`"attachments" has "${entry}", but the model reads only ${readable.join(', ')}.`);
    return types;
  });
}

/** The files that readers send with their messages. */
export class Attachments<User extends Identity> {
  readonly types: readonly string[];

  constructor(
    private readonly settings: ChatSettings<User>,
    private readonly holders: Holders,
    private readonly rates: RateLimiter<User>,
  ) {
    this.types = acceptedTypes(settings);
  }

  readonly upload: Operation<User> = async (body, context) => {
    const holder = this.#holder(body, context);
    const name = readText(body.name);
    const named = mediaTypeOf(name) ?? '';
    if (!this.types.includes(named)) throw new Refusal(415, 'unreadable_file');
    await this.rates.admit('uploadsPerDay', context);
    const bytes = (await nodeBuffer()).from(await readBytes(context.request, maxBytesOf(named)));
    const type = checkedType(bytes, named) ?? '';
    if (!this.types.includes(type)) throw new Refusal(415, 'unreadable_file');

    // Marks that reverse the text could make one extension look like another.
    const plain = [...name.replace(/[\p{Cc}\p{Bidi_Control}/\\]/gu, '')].slice(-maxNameLength).join('');
    const file = { id: randomId(), name: plain, type, size: bytes.length };
    const key = await fileKey(holder, file.id);
    await this.holders.makeRoom('files', holder, key, file.size);
    await this.#write(key, {
      file,
      base64: bytes.toString('base64'),
      keepUntil: Date.now() + unsentTtl,
    });
    return Response.json(file);
  };

  /** It answers a POST only, and with no type that a browser would draw. */
  readonly download: Operation<User> = async (body, context) => {
    const file = await readFile(
      this.settings.store,
      await fileKey(this.#holder(body, context), readName(body.id)),
    );
    if (!file) throw new Refusal(404, 'unreadable_file');
    const headers = {
      'content-type': 'application/octet-stream',
      'content-disposition': 'attachment',
      'x-content-type-options': 'nosniff',
      'content-security-policy': "sandbox; default-src 'none'",
      'cache-control': 'no-store',
    };
    return new Response(file.bytes as Uint8Array<ArrayBuffer>, { headers });
  };

  /** Makes the holder's uploads last as long as the conversation. */
  async claim(holder: string, ids: string[], head: Head): Promise<FilePointer[]> {
    const pointers: FilePointer[] = [];
    for (const id of new Set(ids)) {
      const key = await fileKey(holder, id);
      const stored = await readJson<StoredFile>(this.settings.store, key);
      if (!stored) throw new Refusal(410, 'unreadable_file');
      pointers.push({ type: 'file', file: stored.file, key });
      if (!fitInOneRequest(pointers.map(({ file }) => file))) throw new Refusal(413, 'message_too_long');
      if (stored.keepUntil !== head.keepUntil)
        await this.#write(key, { ...stored, keepUntil: head.keepUntil });
    }
    return pointers;
  }

  #write(key: string, stored: StoredFile): Promise<void> {
    return this.settings.store.set(key, JSON.stringify(stored), partTtl(stored));
  }

  #holder(...call: Parameters<Operation<User>>): string {
    if (this.settings.identify && !call[1].user) throw new Refusal(401, 'forbidden');
    const holder = holderOf(...call);
    if (!holder) throw malformed();
    return holder;
  }
}
