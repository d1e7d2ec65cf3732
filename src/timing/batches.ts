import { afterThisTurn } from './next-task.js';

const batchSize = 5000;

/** Lets other work run. */
export const pause = (): Promise<void> => new Promise((resume) => afterThisTurn(resume));

/** Visits each row, and lets other work run between batches of them. */
export async function eachInBatches<Row>(rows: readonly Row[], visit: (row: Row) => void): Promise<void> {
  for (let start = 0; start < rows.length; start += batchSize) {
    if (start) await pause();
    for (const row of rows.slice(start, start + batchSize)) visit(row);
  }
}
