import { imageDimensionsFromData } from 'image-dimensions';
import type { Columns } from '../../data/data-set.js';
import { fileLimits, formatOf, isImage, isText, type FileFormat } from '../../model/files.js';
import type { FilePart } from '../../model/model.js';
import type { Attachment } from '../../wire/turn.js';
import { readJson, sha256 } from '../stores/json.js';
import type { Store } from '../stores/store.js';

export interface StoredSheet {
  name: string;
  columns: Columns;
  /** It is too large to go to the page. */
  isLarge: boolean;
  /** What the model is told of it. */
  description: object;
}

/** The data sets that a conversation's files gave, by name: each with its file's key, and its sheet's place. */
export type FileSets = Readonly<
  Record<string, Pick<StoredSheet, 'columns' | 'isLarge'> & { key: string; sheet: number }>
>;

export interface StoredFile {
  file: Attachment;
  base64: string;
  /** `base64` holds the file gzipped. */
  gzipped?: boolean;
  /** For a spreadsheet. A sheet that has no rows is `null`. */
  sheets?: (StoredSheet | null)[] | undefined;
  /** When its key expires. */
  keepUntil: number;
}

/** Stands for a file in the model's history. */
export interface FilePointer {
  type: 'file';
  file: Attachment;
  key: string;
  /** For a spreadsheet: its data sets, which the model gets in place of the file. */
  description?: string | undefined;
}

/** How each binary document begins, in hexadecimal. */
const signatures: Partial<Record<FileFormat, string>> = {
  pdf: '25504446',
  docx: '504b0304',
  xlsx: '504b0304',
  doc: 'd0cf11e0',
  xls: 'd0cf11e0',
};

// Loaded only for a file, so that the rest of this entry needs nothing from Node.
export const nodeBuffer = async (): Promise<BufferConstructor> => (await import('node:buffer')).Buffer;

async function throughZlib(method: 'gzip' | 'gunzip', bytes: Buffer): Promise<Buffer> {
  const [zlib, { promisify }] = await Promise.all([import('node:zlib'), import('node:util')]);
  return promisify(zlib[method])(bytes, { level: 1 });
}

/** A large text file is gzipped, to about a third of its size. */
export async function packFile(
  bytes: Buffer,
  mediaType: string,
): Promise<Pick<StoredFile, 'base64' | 'gzipped'>> {
  if (!isText(mediaType) || bytes.length <= fileLimits.documentBytes)
    return { base64: bytes.toString('base64') };
  const gzipped = await throughZlib('gzip', bytes);
  return { base64: gzipped.toString('base64'), gzipped: true };
}

/** The owner is part of the key, so that nobody can name another's file. */
export const fileKey = async (owner: string, id: string): Promise<string> =>
  `file:${await sha256(JSON.stringify([owner, id]))}`;

export async function readFile(store: Store, key: string): Promise<FilePart | undefined> {
  const { file, base64 = '', gzipped } = (await readJson<StoredFile>(store, key)) ?? {};
  if (!file) return undefined;
  const stored = (await nodeBuffer()).from(base64, 'base64');
  const bytes = gzipped ? await throughZlib('gunzip', stored) : stored;
  return { type: 'file', name: file.name, mediaType: file.type, bytes };
}

/** The type of what `bytes` really are. Pictures are often saved under the wrong extension. */
export function checkedType(bytes: Buffer, named: string): string | undefined {
  if (isImage(named)) {
    const image = imageDimensionsFromData(bytes);
    return image && Math.max(image.width, image.height) <= fileLimits.imageSide
      ? `image/${image.type}`
      : undefined;
  }
  const start = bytes.subarray(0, 1024);
  const signature = signatures[formatOf(named)];
  const isUtf16 = /^(fffe|feff)/.test(start.toString('hex', 0, 2));
  // An export of fixed width may leave a few NULs in a text.
  const looksBinary = start.filter((byte) => byte < 9).length > start.length / 100 + 1;
  const fits = signature ? start.includes(signature, 0, 'hex') : isUtf16 || !looksBinary;
  return fits && bytes.length ? named : undefined;
}
