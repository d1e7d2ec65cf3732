import { isObject, parseJson } from '../../parse/json.js';
import { Refusal } from './refusal.js';

async function readText({ body, headers }: Request, maxBytes: number): Promise<string> {
  if (Number(headers.get('content-length')) > maxBytes) throw new Refusal(413, 'message_too_long');
  if (!body) return '';
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let text = '';
  // The declared length may be absent or false, so the bytes are counted as they come.
  for (let bytes = 0; ;) {
    const { done, value } = await reader.read().catch(() => Promise.reject(new Refusal(400, 'disconnected')));
    if (done) return text + decoder.decode();
    if ((bytes += value.length) > maxBytes) throw new Refusal(413, 'message_too_long');
    text += decoder.decode(value, { stream: true });
  }
}

/** The JSON object in a request's body. */
export async function readBody(request: Request, maxBytes: number): Promise<Record<string, unknown>> {
  const body = parseJson(await readText(request, maxBytes));
  if (!isObject(body)) throw new Refusal(400, 'failed');
  return body;
}
