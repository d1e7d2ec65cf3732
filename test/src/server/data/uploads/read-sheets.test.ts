import assert from 'node:assert/strict';
import { test } from 'node:test';
import iconv from 'iconv-lite';
import { mediaTypes } from '../../../../../src/model/files.js';
import { TooLarge } from '../../../../../src/server/data/uploads/grid.js';
import { readSheets } from '../../../../../src/server/data/uploads/read-sheets.js';
import { workbook } from '../../../../support/files.js';

async function read(content, type: string = mediaTypes.csv) {
  const [{ data, summary }] = await readSheets(Buffer.from(content), type);
  return { data, notes: summary.notes.map(({ type, row }: any) => (row ? `${type} ${row}` : type)) };
}

/** The type and the values of a column with these cells, and the notes on it. */
async function column(cells, delimiter = ';') {
  const { data, notes } = await read(
    ['Value', ...cells].map((cell, at) => `"${cell}"${delimiter}${at ? 'x' : 'Name'}`).join('\n'),
  );
  return [data.types[0], ...data.rows.map(([cell]) => cell), ...notes];
}

const clean = {
  headers: ['Day', 'Item', 'Total'],
  types: ['date', 'text', 'number'],
  rows: [
    ['2025-03-04', 'Café crème', 1234.5],
    ['2025-03-15', 'Beans, dark', -45.25],
    ['2025-04-21', 'Kettle', 20000],
  ],
};
const plain =
  'Day,Item,Total\n2025-03-04,Café crème,1234.50\n2025-03-15,"Beans, dark",-45.25\n2025-04-21,Kettle,20000\n';
const german =
  'Day;Item;Total\r\n04.03.2025;Café crème;1.234,50 €\r\n15.03.2025;Beans, dark;-45,25 €\r\n21.04.2025;Kettle;20.000 €\r\n';

for (const [name, content, ...notes] of [
  ['a clean file', plain],
  ['a byte-order mark and Mac line ends', `\ufeff${plain.replaceAll('\n', '\r')}`],
  ['a German file in Windows-1252', iconv.encode(german, 'win1252'), 'encoding'],
  ['tabs in UTF-16', iconv.encode(german.replaceAll(';', '\t'), 'utf16')],
  ["Excel's line for the delimiter", `sep=;\r\n${german}`],
  ['spaces after commas, and accents apart', plain.replace(/,(?! )/g, ', ').normalize('NFD')],
  [
    'American forms',
    'Day,Item,Total\n3/4/2025,Café crème,"$1,234.50"\n3/15/25,"Beans, dark",($45.25)\n"Apr 21, 2025",Kettle,"$20,000"',
  ],
  [
    'a title, details, empty rows and columns',
    `Costs,,\nExported,2025\nBy,Finance\n\n${plain.replaceAll('\n', ',\n,,,\n')}`,
    'rowsAbove 5',
  ],
  [
    'a repeated header, a total and a footnote',
    `${plain}Day,Item,Total\nTotal,,21189.25\n\nPrices with tax`,
    'footnote 8',
    'totalRow 6',
  ],
] as const)
  test(`the same rows come of ${name}`, async () =>
    assert.deepEqual(await read(content), { data: clean, notes }));

test('Shift-JIS and GBK are read', async () => {
  for (const [encoding, text] of [
    ['sjis', '日付,地域,売上\n2025/3/4,東京,1200\n2025/3/5,大阪,900'],
    ['gbk', '日期,地区,销售额\n2025年3月4日,北京,1200\n2025年3月5日,上海,900'],
  ])
    assert.deepEqual((await read(iconv.encode(text, encoding))).data, {
      ...(await read(text)).data,
      types: clean.types,
    });
});

test('what is ambiguous stays text, with a note that names its row', async () => {
  assert.deepEqual(await column(['03/04/2025', '05/06/2025']), [
    'text',
    '03/04/2025',
    '05/06/2025',
    'ambiguousDate 2',
  ]);
  assert.deepEqual(await column(['13/04/2025', '04/13/2025']), [
    'text',
    '13/04/2025',
    '04/13/2025',
    'ambiguousDate 3',
  ]);
  assert.deepEqual(await column(['7', '1.234']), ['text', '7', '1.234', 'ambiguousNumber 3']);
  assert.deepEqual(await column(['1.5', '2,5']), ['text', '1.5', '2,5', 'ambiguousNumber 3']);
  assert.deepEqual(await column(['$5', '€5']), ['text', '$5', '€5', 'mixedUnits 3']);
  assert.deepEqual(await column(['1,234'], ','), ['number', 1234, 'thousands 2']);
});

test('other cells settle what one alone cannot', async () => {
  assert.deepEqual(await column(['03/04/2025', '13/04/2025']), ['date', '2025-04-03', '2025-04-13']);
  assert.deepEqual((await read('A;B\n1.234;0,5')).data.rows, [[1234, 0.5]]);
});

test('codes, long numbers, percentages, times and stray cells keep their meaning', async () => {
  assert.deepEqual(await column(['007', '12']), ['text', '007', '12']);
  assert.deepEqual(await column(['1790000000000000123', '45-', '1e3']), [
    'number',
    '1790000000000000123',
    -45,
    1000,
  ]);
  assert.deepEqual(await column(['12,5 %', 'n/a']), ['number', 0.125, null]);
  assert.deepEqual(await column(['1', '2', '#DIV/0!']), ['number', 1, 2, '#DIV/0!', 'stray 4']);
  assert.deepEqual(await column(['3/14/2025 2:30 PM', '3/15/2025']), [
    'datetime',
    '2025-03-14T14:30:00',
    '2025-03-15T00:00:00',
  ]);
  assert.deepEqual(await column(['30.01.2025', '31.01.2025', '31.02.2025']), [
    'date',
    '2025-01-30',
    '2025-01-31',
    null,
    'stray 4',
  ]);
  assert.deepEqual(await column(['North', 'NORTH']), ['text', 'North', 'NORTH', 'spelling 3']);
});

test('headers are found, named and told apart', async () => {
  const headers = async (text) =>
    read(text).then(({ data, notes }) => [...data.headers, data.rows.length, ...notes]);
  assert.deepEqual(await headers(',2024,2025\nNorth,1,2'), ['Column 1', '2024', '2025', 1]);
  assert.deepEqual(await headers('a,A\n1,2'), ['a', 'A 2', 1]);
  assert.deepEqual(await headers('Item,Weight\n,kg\nBeans,2'), ['Item', 'Weight (kg)', 1, 'unitsRow 2']);
  assert.deepEqual(await headers('North,1\nSouth,2'), ['Column 1', 'Column 2', 2, 'noHeader']);
  assert.deepEqual(await headers('Name,City\nAda,\n\nBo,Oslo'), ['Name', 'City', 2]);
});

test('cells that have shifted make no table', async () => {
  assert.deepEqual(await read('Item,Total\nBeans,1\nKettle,12,50'), { data: undefined, notes: ['ragged 3'] });
  assert.deepEqual(await read('Item,Total\n"Beans,1\nKettle,2'), { data: undefined, notes: ['ragged 2'] });
});

test('a long file loses no row or quoted line break between its pieces', async () => {
  const { data } = await read(
    `Note,N\r\n${Array.from({ length: 40_000 }, (_, at) => `"a\r\nb",${at}`).join('\r\n')}`,
  );
  assert.equal(data.rows.length, 40_000);
  assert.ok(data.rows.every(([note, number], at) => note === 'a\nb' && number === at));
});

test('a workbook gives each sheet that is not empty, with its dates as days', async () => {
  const table = [
    ['Costs'],
    [],
    clean.headers,
    ...clean.rows.map(([day, ...rest]) => [new Date(day), ...rest]),
  ];
  const rows = table.map((row) => [null, ...row]);
  const sheets = await readSheets(
    workbook({ Q1: rows, Empty: [], Sum: [['N'], [0.1 + 0.2]] }),
    mediaTypes.xlsx,
  );
  assert.deepEqual(
    sheets.map(({ summary }) => summary.name),
    ['Q1', 'Sum'],
  );
  assert.deepEqual([sheets[0].data, sheets[1].data.rows], [clean, [[0.3]]]);
});

test('an error in a workbook gets a note, as it does in a CSV file', async () => {
  const rows = [
    ['City', 'Sales', 'Share', 'Open'],
    ['Köln', 10, 1, 'TRUE'],
    ['北京', new Error('#DIV/0!'), 2, 'FALSE'],
    ['Oslo', 30, new Error('#N/A'), 'TRUE'],
    ['Rome', 40, new Error('#N/A'), new Error('#REF!')],
  ];
  const result = await read(workbook({ A: rows }), mediaTypes.xlsx);
  assert.deepEqual(result.notes, ['stray 3', 'stray 4', 'stray 5']);
  assert.deepEqual(result.data.types, ['text', 'number', 'number', 'boolean']);
  const csv = rows.map((row) => row.map((cell: any) => cell.message ?? cell).join()).join('\n');
  assert.deepEqual(result, await read(csv));
});

test('a small file that stands for too many cells is refused', async () => {
  const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
  await assert.rejects(read(workbook({ A: corner }), mediaTypes.xlsx), TooLarge);
  await assert.rejects(read(workbook({ A: ' '.repeat(41e6) }), mediaTypes.xlsx), TooLarge);
  await assert.rejects(read(`${'a,'.repeat(400)}\n${'1\n'.repeat(20_000)}`), TooLarge);
});
