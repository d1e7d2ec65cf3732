import type { DataSet } from '../../registry/definition.js';
import { looseName } from '../../registry/names.js';
import { pause } from '../timing/batches.js';
import { isColumnType } from './column-types.js';
import { asTable, namedColumns, publishedRow, readDataSet, type DataInput } from './data-set.js';

const sampledRows = 100;

/** A column that is nearly a key, or columns that are no keys at all, would show as empty with no sign. */
function assertColumnsMatch(input: DataInput): void {
  const table = asTable(input);
  const names = namedColumns(table);
  for (const [name, type] of Object.entries(Array.isArray(table.columns) ? {} : (table.columns ?? {})))
    if (!isColumnType(type))
      throw new TypeError(`The column "${name}" must be text, number, boolean, date or datetime.`);

  const objects = table.rows.filter((row) => !Array.isArray(row));
  if (!objects.length) return;
  const absent = names.filter((name) => !objects.some((row) => name in publishedRow(row)));
  if (!absent.length) return;
  const keys = objects.slice(0, sampledRows).map(publishedRow).flatMap(Object.keys);
  for (const name of absent) {
    const near = keys.find((key) => looseName(key) === looseName(name));
    if (near) throw new TypeError(`The header "${name}" must be written as the rows' key is: "${near}".`);
  }
  if (absent.length === names.length)
    throw new TypeError(`The rows hold nothing under the headers ${names.join(', ')}.`);
}

/** Runs `steps` to their end, and lets other work run wherever they yield. */
export async function withPauses<Result>(steps: Generator<void, Result>): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await pause();
  }
}

/** `toDataSet` for a server: other requests run meanwhile, and columns that do not fit the rows are an error. */
export async function loadDataSet(input: DataInput): Promise<DataSet> {
  assertColumnsMatch(input);
  return withPauses(readDataSet(input));
}
