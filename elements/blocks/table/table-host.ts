import type { table } from '../../../registry/blocks/table.js';
import type { DataSet } from '../../../registry/definition.js';
import type { Show } from '../../../src/data/formats.js';
import type { BlockClass } from '../../base/block-element.js';

/** What the parts of a table need of its element. */
export type TableHost = InstanceType<BlockClass<typeof table>> & {
  readonly source: DataSet | undefined;
  readonly show: Show;
  readonly literalRows: boolean;
  plainText(text: string): string;
};
