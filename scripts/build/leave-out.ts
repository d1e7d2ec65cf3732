import type { Plugin } from 'vite';
import { rewrite } from './rewrite.js';

/** Modules that are loaded on use, and are too heavy for a bundle that is one file. Each has a plainer stand-in. */
const heavyModules = [/\/rare-icons\.generated\.js$/, /\/diagram-view\.js$/];

/** For genui.all.js and the MCP view: importing a heavy module fails, as it does when the network is down. */
export const leaveOutHeavyModules: Plugin = rewrite(
  'leave-out-heavy-modules',
  (code) => code.includes('import('),
  (replace) => ({
    ImportExpression(expression) {
      const { source } = expression;
      if (source.type === 'Literal' && heavyModules.some((pattern) => pattern.test(String(source.value))))
        replace(expression, `Promise.reject(new Error('This part is not in the single file.'))`);
    },
  }),
);
