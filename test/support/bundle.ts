import { build } from 'vite';
import { fromRoot } from './cli.js';

/** A file of the repository with all that it imports, as one classic script. */
export async function bundle(path) {
  const [{ output }] = (await build({
    configFile: false,
    root: fromRoot(''),
    logLevel: 'error',
    define: {
      'process.env.NODE_ENV': '"development"',
      __VUE_OPTIONS_API__: true,
      __VUE_PROD_DEVTOOLS__: false,
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: false,
    },
    build: { write: false, lib: { entry: fromRoot(path), name: 'bundle', formats: ['iife'] } },
  })) as any;
  return `\ufeff${output[0].code}`;
}
