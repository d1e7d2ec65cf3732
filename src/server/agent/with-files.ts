import {
  fileLimits,
  fitInOneRequest,
  imagesAndText,
  isSpreadsheet,
  isText,
  mediaTypes,
} from '../../model/files.js';
import type { FilePart, Message, Model, Part } from '../../model/model.js';
import type { Attachment } from '../../wire/turn.js';
import { readFile, type FilePointer } from '../data/files.js';
import type { Store } from '../stores/store.js';

/** A message as it is kept, with its files by their keys. */
export type StoredMessage = Message<FilePointer>;

/** The files that the model is to get as files. */
const pointersIn = (messages: StoredMessage[]): FilePointer[] =>
  messages.flatMap(({ parts }) =>
    parts.filter((part) => part.type === 'file').filter(({ description }) => !description),
  );

/** Providers take text in UTF-8 only. */
async function inUtf8(file: FilePart): Promise<FilePart> {
  const { decodeText } = await import('../data/uploads/decode-text.js');
  return { ...file, bytes: new TextEncoder().encode(decodeText(file.bytes as Buffer).text) };
}

export const hasFiles = (messages: StoredMessage[]): boolean => pointersIn(messages).length > 0;

/** The latest files that one request can hold, by key. */
export async function loadFiles(
  messages: StoredMessage[],
  store: Store,
  model: Pick<Model, 'fileTypes'>,
): Promise<Map<string, FilePart>> {
  const loaded = new Map<string, FilePart>();
  const taken: Attachment[] = [];
  for (const { file, key } of pointersIn(messages).reverse()) {
    const type = file.type === mediaTypes.tsv ? mediaTypes.txt : file.type;
    // A spreadsheet that gave no set goes whole, so its bytes count as a text's do.
    const counted = isSpreadsheet(type) ? { ...file, type: mediaTypes.txt } : file;
    const fits =
      (model.fileTypes ?? imagesAndText).includes(type) &&
      file.size <= fileLimits.documentBytes &&
      fitInOneRequest([...taken, counted]);
    const part = fits && (await readFile(store, key));
    if (!part) continue;
    taken.push(counted);
    loaded.set(key, isText(type) ? await inUtf8({ ...part, mediaType: type }) : part);
  }
  return loaded;
}

/** Puts each file in its place, after its name. The model is told of one that it does not get, and of a spreadsheet's sets. */
export function withFiles<File = never>(
  messages: StoredMessage[],
  files = new Map<string, File>(),
): Message<File>[] {
  const left = new Map(files);
  const fill = ({ file, key, description }: FilePointer): Part<File>[] => {
    if (description)
      return [
        {
          type: 'text',
          text: `[The user attached ${JSON.stringify(file.name)}, which is read as data]\n${description}`,
        },
      ];
    const part = left.get(key);
    left.delete(key);
    const text = `[The user attached ${JSON.stringify(file.name)}${files.has(key) ? '' : ', which you cannot see'}]`;
    return [{ type: 'text', text }, ...(part ? [part] : [])];
  };
  return messages.map(({ role, parts }) => ({
    role,
    parts: parts.flatMap((part) => (part.type === 'file' ? fill(part) : [part])),
  }));
}
