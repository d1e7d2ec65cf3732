import { uploadHeader } from '../../model/files.js';
import { isObject, parseJson } from '../../parse/json.js';
import { Refusal } from './refusal.js';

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

/** The JSON object of a request. */
export async function readBody(request: Request, maxBytes: number): Promise<Record<string, unknown>> {
  const upload = request.headers.get(uploadHeader);
  if (upload) return { ...Object.fromEntries(new URLSearchParams(upload)), op: 'upload' };
  const body = parseJson(new TextDecoder().decode(await readBytes(request, maxBytes)));
  if (!isObject(body)) throw new Refusal(400, 'failed');
  return body;
}
