import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';

const inBench = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** A peer's page as one minified production script. */
export async function bundle(page: string): Promise<string> {
  // A2UI is on Zod 3. Installed alone, it would have that one copy.
  const alias =
    page === 'a2ui.js' ? [{ find: /^zod(?=$|\/)/, replacement: inBench('node_modules/zod3') }] : [];
  const { output } = (await build({
    configFile: false,
    root: inBench(''),
    logLevel: 'error',
    resolve: { alias },
    oxc: { jsx: { runtime: 'automatic', development: false } },
    build: {
      write: false,
      target: 'es2022',
      modulePreload: false,
      rolldownOptions: {
        input: inBench(`peers/pages/${page}`),
        output: { comments: false, codeSplitting: false },
      },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}
