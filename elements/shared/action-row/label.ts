import type { ActionInput } from '../../../src/actions/protocol.js';
import { humanize } from '../../../src/resolve/readable.js';

export const labelOf = ({ label, type }: ActionInput): string =>
  `${label ?? ''}`.trim() || humanize(`${type}`);
