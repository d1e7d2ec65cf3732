import { defineConfig, type Plugin } from 'vite';

/** No minifier looks inside a tagged template, so the indentation of styles and markup is taken out here. */
const compactTemplates: Plugin = {
  name: 'compact-templates',
  enforce: 'pre',
  transform(code, id) {
    if (!/\/elements\/.*\.ts$/.test(id)) return undefined;
    return code.replace(/\bcss`[^`]*`/g, (styles) =>
      styles
        .replace(/\/\*[^]*?\*\//g, '')
        .replace(/\s+/g, ' ')
        .replace(/ ?(?<!\$)([{;,]) ?|(:) /g, '$1$2')
        .replace(/;\} ?/g, '}'),
    );
  },
};

// `--mode all` builds the one classic script; the default is the module that loads heavy parts on first use.
export default defineConfig(({ mode }) => {
  const all = mode === 'all';
  return {
    plugins: [compactTemplates],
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
        output: { minify: true, comments: false, chunkFileNames: 'chunks/[name]-[hash].js' },
      },
    },
  };
});
