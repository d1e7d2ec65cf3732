import { fitInOneRequest, imagesAndText } from '../../model/files.js';
import type { FilePart, Message, Model, Part } from '../../model/model.js';
import type { Attachment } from '../../wire/turn.js';
import { readFile, type FilePointer } from '../data/files.js';
import type { Store } from '../stores/store.js';

/** A message as it is kept, with its files by their keys. */
export type StoredMessage = Message<FilePointer>;

const pointersIn = (messages: StoredMessage[]): FilePointer[] =>
  messages.flatMap(({ parts }) => parts.filter((part) => part.type === 'file'));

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
    const fits = (model.fileTypes ?? imagesAndText).includes(file.type) && fitInOneRequest([...taken, file]);
    const part = fits && (await readFile(store, key));
    if (!part) continue;
    taken.push(file);
    loaded.set(key, part);
  }
  return loaded;
}

/** Puts each file in its place, after its name. The model is told of one that it does not get. */
export function withFiles<File = never>(
  messages: StoredMessage[],
  files = new Map<string, File>(),
): Message<File>[] {
  const left = new Map(files);
  const fill = ({ file, key }: FilePointer): Part<File>[] => {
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
