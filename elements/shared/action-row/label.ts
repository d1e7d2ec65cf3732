import { humanize } from '../../../src/resolve/readable.js';
import type { ActionInput } from '../../../src/wire/action-protocol.js';

export const labelOf = ({ label, type }: ActionInput): string =>
  `${label ?? ''}`.trim() || humanize(`${type}`);
