import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { pathToFileURL } from 'node:url';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { build } from 'vite';
import { builtInBlocks } from '../../registry/blocks/index.js';
import { launchChromium } from '../../scripts/chromium.js';
import { connect } from '../support/mcp.js';
import { pageWith, startSite } from '../support/site.js';
import { watchedPage } from '../support/watched-page.js';
import { pack, root, run } from './install.js';

const { folder, tarball } = await pack();
const browser = await launchChromium();
after(() => browser.close());

async function install(name, source) {
  const app = join(folder, name);
  mkdirSync(app);
  writeFileSync(join(app, 'package.json'), '{"type": "module"}');
  await run(`npm install --no-audit --no-fund ${source}`, app);
  return app;
}

async function serveDemo(app, origin, context) {
  const flags = ['serve', '--demo', '--port', '0', '--origin', origin];
  const server = spawn(join(app, 'node_modules/.bin/genui'), flags, {
    cwd: app,
    env: { ...process.env, GENUI_MODEL: '', AWS_EC2_METADATA_DISABLED: 'true' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  context.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) return /http:\S+\d/.exec(line)[0];
  throw new Error('genui serve did not start.');
}

const fromTarball = await install('from-tarball', tarball);
const dist = join(fromTarball, 'node_modules/genui-elements/dist');
const sources = {
  'the tarball': async () => fromTarball,
  'a git URL': () => install('from-git', `git+${pathToFileURL(root).href.replace(/\/$/, '')}`),
};

for (const [name, installed] of Object.entries(sources)) {
  test(`installed from ${name}, genui serve and a script tag on another origin run the main job`, async (context) => {
    const page = () => new Response(pageWith(embed, ''), { headers: { 'content-type': 'text/html' } });
    const site = await startSite({ files: { '/': page } });
    context.after(site.close);
    const url = await serveDemo(await installed(), site.url, context);
    const embed = `<script type="module" src="${url}/cdn/genui.js"></script>
      <genui-chat endpoint="${url}/api/genui"></genui-chat>`;

    for (const address of [url, site.url]) {
      const { page } = await watchedPage(browser);
      await page.goto(address);
      await page.getByRole('textbox').fill('Recommend some products');
      await page.keyboard.press('Enter');
      await page.locator('genui-stream:not([aria-busy]) genui-product-card').nth(2).waitFor();
      assert.equal(await page.locator('genui-slot[level="3"]').count(), 0);
    }
  });
}

test('genui mcp serves its view straight after the install, from any folder', async (context) => {
  const command = join(fromTarball, 'node_modules/.bin/genui');
  const client = await connect(new StdioClientTransport({ command, args: ['mcp'], cwd: '/' }));
  context.after(() => client.close());
  const [{ _meta }]: any = (await client.listTools()).tools;
  const [{ text }]: any = (await client.readResource({ uri: _meta.ui.resourceUri })).contents;
  const [, code] = /^<!doctype html>.*type="application\/gzip">([^<]+)/s.exec(text);
  assert.match(`${gunzipSync(Buffer.from(code, 'base64'))}`, /ui\/initialize/);
});

test('publint and Are the Types Wrong pass', async () => {
  assert.match(await run(`npx publint run --strict ${tarball}`, root), /All good/);
  assert.match(await run(`npx attw --profile esm-only ${tarball}`, root), /genui-elements\/server/);
});

test('every entry imports in Node, and only those that are for a framework need it', async () => {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const singles = readdirSync(join(dist, 'define')).flatMap((file) => /^(.*)\.js$/.exec(file)?.[1] ?? []);
  const entries = [
    ...Object.keys(exports).filter((path) => !/\*|\.json$/.test(path)),
    ...singles.map((name) => `./define/${name}`),
  ];
  const imports = async (paths) => {
    const lines = paths.map((path) => `import 'genui-elements${path.slice(1)}';`);
    writeFileSync(join(fromTarball, 'all.js'), `${lines.join('\n')}\nconsole.log('imported');`);
    assert.equal(await run('node all.js', fromTarball), 'imported\n');
  };
  await imports(entries.filter((path) => !/^.\/(react|vue|ai-sdk)$/.test(path)));
  for (const peer of ['react', 'react-dom', 'vue', 'ai'])
    symlinkSync(join(root, 'node_modules', peer), join(fromTarball, 'node_modules', peer));
  await imports(entries);
  for (const { tag = 'genui-stream' } of builtInBlocks)
    assert.ok(singles.includes(tag.replace('genui-', '')), tag);
});

async function bundle(code) {
  const input = join(fromTarball, 'entry.js');
  writeFileSync(input, code);
  const options = { write: false, modulePreload: false, rolldownOptions: { input } };
  const { output }: any = await build({
    configFile: false,
    root: fromTarball,
    logLevel: 'error',
    build: options,
  });
  const modules = output.flatMap(({ modules = {} }) =>
    Object.keys(modules).filter((id) => modules[id].renderedLength),
  );
  return { output, modules: modules.join('\n') };
}

test('a browser bundle holds no server code, and one block comes alone', async () => {
  const whole = await bundle(
    "import 'genui-elements/define'; import * as all from 'genui-elements'; console.log(all);",
  );
  assert.doesNotMatch(
    whole.modules,
    /aws-sdk|smithy|modelcontextprotocol|\/(react|vue|ai)\/|\/ajv\/|hono|\/server\//,
  );
  const single = await bundle("import 'genui-elements/define/stats';");
  assert.match(single.modules, /stats\/stats\.js/);
  assert.doesNotMatch(single.modules, /\/(stream|chat|chart|table)\/|src\/parse\//);
});

test('the npm copy and the CDN copy work side by side, in either order', async (context) => {
  const { output } =
    await bundle(`import 'genui-elements/define'; import { createRegistry } from 'genui-elements';
    document.querySelector('genui-stream').registry = createRegistry({ omit: ['email'] });`);
  const scripts = [`/${output[0].fileName}`, '/cdn/genui.js'].map(
    (src) => `<script type="module" src="${src}"></script>`,
  );
  const stream = `<genui-stream value='{"type": "text", "text": "Both **copies**"}'></genui-stream>`;
  const files = Object.fromEntries(output.map(({ fileName, code }) => [`/${fileName}`, code]));
  const site = await startSite({
    files: {
      ...files,
      '/a': pageWith(stream, scripts.join('')),
      '/b': pageWith(stream, scripts.toReversed().join('')),
    },
  });
  context.after(site.close);
  for (const path of ['/a', '/b']) {
    const { page, problems } = await watchedPage(browser);
    await page.goto(site.url + path);
    assert.equal(await page.locator('strong').textContent(), 'copies');
    assert.deepEqual(problems, []);
  }
});

test('integrity.json has the right hash for every script', () => {
  const hashes = JSON.parse(readFileSync(join(dist, 'cdn/integrity.json'), 'utf8'));
  const scripts = [
    'genui.js',
    'genui.all.js',
    ...readdirSync(join(dist, 'cdn/chunks')).map((name) => `chunks/${name}`),
  ];
  const hashOf = (file) =>
    `sha384-${createHash('sha384')
      .update(readFileSync(join(dist, 'cdn', file)))
      .digest('base64')}`;
  assert.deepEqual(hashes, Object.fromEntries(scripts.map((file) => [file, hashOf(file)])));
});
