import { uploadHeader } from '../../model/files.js';
import { isContainer, isObject, parseJson } from '../../parse/json.js';
import type { BodyOf, OperationName } from '../../wire/operations.js';
import { malformed, Refusal } from './refusal.js';
import * as validators from './validators.generated.js';

/** Far less than `JSON.stringify` can print, and more than any request needs. */
const maxDepth = 200;

export const isWithinDepth = (value: unknown, depth: number): boolean =>
  !isContainer(value) ||
  (depth > 0 && Object.values(value).every((member) => isWithinDepth(member, depth - 1)));

export async function readBytes({ body, headers }: Request, maxBytes: number): Promise<Uint8Array> {
  if (Number(headers.get('content-length')) > maxBytes) throw new Refusal(413, 'message_too_long');
  const reader = body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  // The declared length may be absent or false, so the bytes are counted as they come.
  while (reader) {
    const { done, value } = await reader.read().catch(() => Promise.reject(new Refusal(400, 'disconnected')));
    if (done) break;
    if ((size += value.length) > maxBytes) throw new Refusal(413, 'message_too_long');
    chunks.push(value);
  }
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.reverse()) bytes.set(chunk, (size -= chunk.length));
  return bytes;
}

/** The JSON object of a request, not yet checked. */
export async function readBody(request: Request, maxBytes: number): Promise<Record<string, unknown>> {
  const upload = request.headers.get(uploadHeader);
  if (upload) return { ...Object.fromEntries(new URLSearchParams(upload)), op: 'upload' };
  const body = parseJson(new TextDecoder().decode(await readBytes(request, maxBytes)));
  if (!isObject(body)) throw malformed();
  return body;
}

/** The fields of `body` that the operation knows, or a refusal. A field that is `null` counts as absent. */
export function checkBody<Name extends OperationName>(name: Name, body: object): BodyOf<Name> {
  const fields = Object.fromEntries(Object.entries(body).filter(([, value]) => value !== null));
  const validate: (value: unknown) => boolean = validators[name];
  if (!isWithinDepth(fields, maxDepth) || !validate(fields)) throw malformed();
  return fields as BodyOf<Name>;
}
