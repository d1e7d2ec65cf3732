import { imageDimensionsFromData } from 'image-dimensions';
import { fileLimits, formatOf, isImage, type FileFormat } from '../../model/files.js';
import type { FilePart } from '../../model/model.js';
import type { Attachment } from '../../wire/turn.js';
import { readJson, sha256 } from '../stores/json.js';
import type { Store } from '../stores/store.js';

export interface StoredFile {
  file: Attachment;
  base64: string;
  /** When its key expires. */
  keepUntil: number;
}

/** Stands for a file in the model's history. */
export interface FilePointer {
  type: 'file';
  file: Attachment;
  key: string;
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

/** The owner is part of the key, so that nobody can name another's file. */
export const fileKey = async (owner: string, id: string): Promise<string> =>
  `file:${await sha256(JSON.stringify([owner, id]))}`;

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
export function checkedType(bytes: Buffer, named: string): string | undefined {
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
