import { crc32, deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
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

const excelEpoch = Date.UTC(1899, 11, 30);

/** An XLSX file with these sheets, by name. A sheet is its rows, or the XML of its rows. Dates get a date's format. */
export function workbook(sheets) {
  const cell = (value, address) => {
    if (value === null) return '';
    if (value instanceof Date) return `<c r="${address}" s="1"><v>${(+value - excelEpoch) / 864e5}</v></c>`;
    if (typeof value === 'number') return `<c r="${address}"><v>${value}</v></c>`;
    if (value instanceof Error) return `<c r="${address}" t="e"><f>A1</f><v>${value.message}</v></c>`;
    return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const row = (cells, at) =>
    `<row r="${at + 1}">${cells.map((value, column) => cell(value, String.fromCharCode(65 + column) + (at + 1))).join('')}</row>`;
  const base = 'http://schemas.openxmlformats.org';
  const main = `xmlns="${base}/spreadsheetml/2006/main"`;
  const relations = `${base}/officeDocument/2006/relationships`;
  const link = (id, type, target) =>
    `<Relationship Id="${id}" Type="${relations}/${type}" Target="${target}"/>`;
  const links = (list) =>
    `<Relationships xmlns="${base}/package/2006/relationships">${list.join('')}</Relationships>`;
  const names = Object.keys(sheets);
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${base}/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    '_rels/.rels': links([link('r', 'officeDocument', 'xl/workbook.xml')]),
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${relations}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': links([
      ...names.map((_, at) => link(`r${at}`, 'worksheet', `worksheets/sheet${at + 1}.xml`)),
      link('s', 'styles', 'styles.xml'),
    ]),
    'xl/styles.xml': `<styleSheet ${main}><cellXfs count="2"><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
  };
  Object.values<any>(sheets).forEach((rows, at) => {
    parts[`xl/worksheets/sheet${at + 1}.xml`] =
      `<worksheet ${main}><sheetData>${typeof rows === 'string' ? rows : rows.map(row).join('')}</sheetData></worksheet>`;
  });
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), {
      level: 1,
    }),
  );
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
