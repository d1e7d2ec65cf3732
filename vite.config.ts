import { defineConfig } from 'vite';
import { dropDescriptions } from './scripts/build/drop-descriptions.js';
import { leaveOutHeavyModules } from './scripts/build/leave-out.js';
import { minifyStyles } from './scripts/build/minify-styles.js';

// A classic script is read in the page's own encoding, unless it starts with this.
const byteOrderMark = '\ufeff';
// Chromium then compiles the entry while it loads, off the main thread, rather than in an answer's first frame.
const compileHint = '//# allFunctionsCalledOnLoad';

// `--mode all` builds the one classic script; the default is the module that loads heavy parts on first use.
export default defineConfig(({ mode }) => {
  const all = mode === 'all';
  return {
    plugins: [minifyStyles, dropDescriptions, all && leaveOutHeavyModules],
    logLevel: 'warn',
    build: {
      outDir: 'dist/cdn',
      emptyOutDir: !all,
      target: 'es2022',
      lib: {
        entry: 'elements/cdn.ts',
        name: 'GenUI',
        formats: [all ? 'iife' : 'es'],
        fileName: () => (all ? 'genui.all.js' : 'genui.js'),
      },
      rolldownOptions: {
        preserveEntrySignatures: 'allow-extension',
        output: {
          minify: true,
          comments: false,
          chunkFileNames: 'chunks/[name]-[hash].js',
          postBanner: ({ isEntry }) => (all ? byteOrderMark : isEntry ? compileHint : ''),
        },
      },
    },
  };
});
