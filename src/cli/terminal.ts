import { once } from 'node:events';

/** Escapes what a terminal would act on or hide. In JSON text, the result is the same JSON. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) =>
    char.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}

/** Rows in aligned columns. Those for which `alignsRight` holds are padded on the left. */
export function columns(rows: string[][], alignsRight: (column: number) => boolean = () => false): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]!.length))) ?? [];
  const pad = (cell: string, column: number): string =>
    alignsRight(column) ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

const batchLength = 32 * 1024;

/** Standard output, written in batches and no faster than it is read. */
export class Printer {
  #pending = '';

  async line(text = ''): Promise<void> {
    this.#pending += `${printable(text)}\n`;
    if (this.#pending.length > batchLength) await this.flush();
  }

  async flush(): Promise<void> {
    const { stdout } = process;
    const text = this.#pending;
    this.#pending = '';
    // A reader that has left, such as `head`, must not change the exit status.
    if (stdout.writable && !stdout.write(text)) await once(stdout, 'drain').catch(() => {});
  }
}
