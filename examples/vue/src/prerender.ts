// Renders the app in Node and puts its HTML in the built page. A server would do this for each request.
import { readFileSync, writeFileSync } from 'node:fs';
import { createSSRApp } from 'vue';
import { renderToString } from 'vue/server-renderer';
import App from './App.vue';

const html = await renderToString(createSSRApp(App));
const page = readFileSync('dist/index.html', 'utf8');
writeFileSync(
  'dist/index.html',
  page.replace('<div id="app">', (opening) => opening + html),
);
