import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';
import { rewrite } from './rewrite.js';

const registry = normalizePath(fileURLToPath(new URL('../../registry/', import.meta.url)));

/** The descriptions of built-in blocks and their fields are for a model. A page never reads them. */
export const dropDescriptions: Plugin = rewrite(
  'drop-descriptions',
  (_, filename) => filename.startsWith(registry),
  (replace, code) => ({
    Property({ key, value, start, end }) {
      const isDescription =
        key.type === 'Identifier' && key.name === 'description' && value.type === 'Literal';
      if (isDescription) replace({ start, end: code[end] === ',' ? end + 1 : end }, '');
    },
  }),
);
