import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** Unicode, and what Windows saves text as in Western Europe, Russia, Japan, China, Taiwan and Korea. */
const includeEncodings = [
  'ascii',
  'utf-8',
  'utf-8-sig',
  'utf-16',
  'cp1252',
  'cp1251',
  'cp932',
  'gb18030',
  'big5',
  'cp949',
];

/** The text of a file, and the name of its encoding. */
export function decodeText(bytes: Buffer): { text: string; encoding: string } {
  const found = chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length + 1 });
  const encoding = found.encoding?.replace(/-sig$/i, '') ?? 'utf-8';
  return { text: iconv.decode(bytes, encoding), encoding };
}
