import type { BlockDefinition } from '../definition.js';
import { letKind } from '../names.js';

export const letBlock: BlockDefinition = {
  kind: letKind,
  description: 'Names values.',
  height: 0,
  schema: {
    type: 'object',
    properties: { values: { type: 'object', role: 'names' }, state: { type: 'object', role: 'state' } },
  },
};
