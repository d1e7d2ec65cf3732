import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { imagePath, productImages } from '../src/cli/shop/images.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The static site has no server, so it opens on the playground and holds the shop's images as files. */
const staticSite: Plugin = {
  name: 'static-site',
  enforce: 'post',
  generateBundle(_, bundle) {
    const page = bundle['playground.html'];
    if (page?.type === 'asset') this.emitFile({ type: 'asset', fileName: 'index.html', source: page.source });
    for (const [id, source] of Object.entries(productImages))
      this.emitFile({ type: 'asset', fileName: imagePath(id).slice(1), source });
  },
};

export default defineConfig({
  root: here('.'),
  base: './',
  appType: 'mpa',
  logLevel: 'warn',
  plugins: [staticSite],
  // Lit's development build logs a warning on every page.
  resolve: { conditions: ['module', 'browser', 'production'] },
  // Vite trusts its cache until the lockfile changes. If it then meets a new import, it needs a reload of the page,
  // which the demo has turned off.
  optimizeDeps: { entries: ['*.html'], force: true },
  build: {
    target: 'es2022',
    // Images may come only from the page's origin, which a data: URL is not.
    assetsInlineLimit: 0,
    // An older target would rewrite light-dark(), which must follow each element's own scheme.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    rolldownOptions: { input: [here('playground.html'), here('gallery.html')] },
  },
});
