import { randomId } from '../../actions/keys.js';
import {
  fitInOneRequest,
  isSpreadsheet,
  maxBytesOf,
  mediaTypeOf,
  spreadsheetTypes,
} from '../../model/files.js';
import { ttlUntil, type Head } from '../conversations/records.js';
import {
  checkedType,
  fileKey,
  nodeBuffer,
  packFile,
  readFile,
  type FilePointer,
  type StoredFile,
} from '../data/files.js';
import { nameSheets, readAndKeep, toStoredSheet } from '../data/uploads/file-sets.js';
import { TooLarge } from '../data/uploads/grid.js';
import type { Sheet } from '../data/uploads/read-sheets.js';
import type { Identity, Operation } from '../http/operation.js';
import { ownerOf, type Requester } from '../http/owner.js';
import { readBytes } from '../http/read-body.js';
import { malformed, Refusal } from '../http/refusal.js';
import type { Runtime } from '../runtime.js';
import { readJson } from '../stores/json.js';

/** How long an upload waits for a message to name it. */
const unsentTtl = 24 * 60 * 60_000;
const maxNameLength = 120;

/** The media types that the `attachments` option allows, of those that the model or the server reads. */
export function acceptedTypes(
  attachments: boolean | readonly string[] | undefined,
  modelTypes: readonly string[],
): readonly string[] {
  const readable = [...new Set([...modelTypes, ...spreadsheetTypes])];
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

function requireOwner(requester: Requester): string {
  const owner = ownerOf(requester);
  if (!owner) throw malformed();
  return owner;
}

/** The files that readers send with their messages. */
export class Attachments<User extends Identity> {
  constructor(
    private readonly runtime: Runtime<User>,
    readonly types: readonly string[],
  ) {}

  readonly upload: Operation<'upload', User> = async ({ name }, context) => {
    const owner = requireOwner(context);
    const named = mediaTypeOf(name) ?? '';
    if (!this.types.includes(named)) throw new Refusal(415, 'unreadable_file');
    await this.runtime.rates.admit('uploadsPerDay', context);
    const bytes = (await nodeBuffer()).from(await readBytes(context.request, maxBytesOf(named)));
    const type = checkedType(bytes, named) ?? '';
    if (!this.types.includes(type)) throw new Refusal(415, 'unreadable_file');

    // Marks that reverse the text could make one extension look like another.
    const plain = [...name.replace(/[\p{Cc}\p{Bidi_Control}/\\]/gu, '')].slice(-maxNameLength).join('');
    const id = randomId();
    const key = await fileKey(owner, id);
    const sheets = isSpreadsheet(type) ? await this.#readSheets(key, bytes, type) : undefined;
    const file = { id, name: plain, type, size: bytes.length, sheets: sheets?.map(({ summary }) => summary) };
    await this.runtime.fileQuota.charge(owner, key, file.size);
    await this.#write(key, {
      file,
      ...(await packFile(bytes, type)),
      sheets: sheets && (await Promise.all(sheets.map(toStoredSheet))),
      keepUntil: Date.now() + unsentTtl,
    });
    return Response.json(file);
  };

  /** It is read at once, so that its reader learns of a fault before asking about it. */
  async #readSheets(key: string, bytes: Buffer, type: string): Promise<Sheet[]> {
    const sheets = await readAndKeep(key, bytes, type, this.runtime).catch((error: unknown) => {
      throw error instanceof TooLarge ? new Refusal(413, 'too_large') : new Refusal(415, 'unreadable_file');
    });
    if (!sheets.length) throw new Refusal(415, 'unreadable_file');
    return sheets;
  }

  /** It answers a POST only, and with no type that a browser would draw. */
  readonly download: Operation<'download', User> = async ({ id }, context) => {
    const file = await readFile(this.runtime.store, await fileKey(requireOwner(context), id));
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

  /**
   * Makes the owner's uploads last as long as the conversation that they are sent in, and adds their sheets to
   * `head.fileSets`. `isTaken` tells the names of other sets.
   */
  async claim(
    owner: string,
    ids: readonly string[],
    head: Head,
    isTaken: (name: string) => boolean,
  ): Promise<FilePointer[]> {
    const { keepUntil } = head;
    const pointers: FilePointer[] = [];
    for (const id of new Set(ids)) {
      const key = await fileKey(owner, id);
      const stored = await readJson<StoredFile>(this.runtime.store, key);
      if (!stored) throw new Refusal(410, 'unreadable_file');
      const { sets, description } = nameSheets(key, stored, head.fileSets ?? {}, isTaken);
      if (description) head.fileSets = sets;
      pointers.push({ type: 'file', file: stored.file, key, description });
      if (!fitInOneRequest(pointers.map(({ file }) => file))) throw new Refusal(413, 'message_too_long');
      if (stored.keepUntil !== keepUntil) await this.#write(key, { ...stored, keepUntil });
    }
    return pointers;
  }

  #write(key: string, stored: StoredFile): Promise<void> {
    return this.runtime.store.set(key, JSON.stringify(stored), ttlUntil(stored.keepUntil));
  }
}
