import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';

const inBench = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** A peer's page as a minified production build, by path: `/NAME/page.js`, and any styles and lazy chunks. */
export async function bundle(
  page: string,
  codeSplitting = false,
): Promise<Record<string, string | Uint8Array>> {
  // A2UI is on Zod 3. Installed alone, it would have that one copy.
  const alias =
    page === 'a2ui.js' ? [{ find: /^zod(?=$|\/)/, replacement: inBench('node_modules/zod3') }] : [];
  const base = `/${page.replace(/\..*/, '')}/`;
  const { output } = (await build({
    configFile: false,
    root: inBench(''),
    base,
    logLevel: 'error',
    resolve: { alias },
    oxc: { jsx: { runtime: 'automatic', development: false } },
    build: {
      write: false,
      target: 'es2022',
      modulePreload: false,
      rolldownOptions: {
        input: inBench(`peers/pages/${page}`),
        output: { comments: false, codeSplitting, entryFileNames: 'page.js' },
      },
    },
  })) as Rolldown.RolldownOutput;
  return Object.fromEntries(
    output.map((file) => [base + file.fileName, file.type === 'chunk' ? file.code : file.source]),
  );
}

/** The tags that load such a build. */
export const tagsFor = (files: object): string =>
  Object.keys(files)
    .flatMap((path) => {
      if (path.endsWith('.css')) return `<link rel="stylesheet" href="${path}">`;
      return path.endsWith('/page.js') ? `<script type="module" src="${path}"></script>` : [];
    })
    .join('');
