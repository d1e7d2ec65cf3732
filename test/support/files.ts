import { crc32, deflateSync } from 'node:zlib';
import { uploadHeader } from '../../src/model/files.js';

/** A black PNG of this size. */
export function png(width = 2, height = 2) {
  const chunk = (type, data) => {
    const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    whole.writeUInt32BE(data.length);
    whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
    return whole;
  };
  const header = Buffer.from([0, 0, width >> 8, width & 255, 0, 0, height >> 8, height & 255, 8, 0, 0, 0, 0]);
  const pixels = deflateSync(Buffer.alloc((width + 1) * height));
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', header),
    chunk('IDAT', pixels),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

export const ann = { 'x-user': 'ann' };

export async function upload(handler, name, body, headers = ann) {
  const init = {
    method: 'POST',
    body,
    headers: { ...headers, [uploadHeader]: `${new URLSearchParams({ name })}` },
  };
  const response = await handler(new Request('http://app.test/api', init));
  return { status: response.status, ...(await response.json()) };
}
