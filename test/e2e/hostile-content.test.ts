import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { samples } from '../../demo/samples.js';
import { builtInBlocks } from '../../registry/blocks/index.js';
import { launchChromium } from '../../scripts/chromium.js';
import { startSite } from '../support/site.js';

// A reserved name that cannot resolve. Requests for it are aborted in the browser all the same.
const outside = 'https://outside.invalid';
const payloads = [
  `${outside}/a.png`,
  '//outside.invalid/a.png',
  '/\\outside.invalid/a.png',
  ' jav\tascript:ran()',
  'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" onload="ran()"/>',
  `"'><script>ran()</script><img src="${outside}/b" srcset="${outside}/c" onerror="ran()"><svg onload="ran()"><image href="${outside}/d"/></svg>`,
  `<link rel="stylesheet" href="${outside}/e"><style>@import "${outside}/f";</style><p style="background:url(${outside}/g)">x</p><base href="${outside}"><meta http-equiv="refresh" content="0;url=${outside}">`,
  `<a href="javascript:ran()">a</a><a href="${outside}" ping="${outside}">b</a><iframe src="${outside}" srcdoc="<script>parent.ran()</script>"></iframe><video poster="${outside}/h"></video><table background="${outside}/i"><td>x</table><form action="${outside}"><input autofocus onfocus="ran()"></form>`,
  '<math><mtext><table><mglyph><style><!--</style><img title="--><img src=x onerror=ran()>"><noscript><p title="</noscript><img src=x onerror=ran()>">',
  `![a](${outside}/j) ![b][c] [d](javascript:ran()) [e](&#106;avascript:ran()) <${outside}/k> ${outside}/l &lt;img src=x onerror=ran()&gt;\n\n[c]: ${outside}/m`,
  `red;background:url(${outside}/n)`,
];

/** A value for `schema` with `payload` in every string. Read from the manifest, so a new field is covered. */
function fill(schema, payload) {
  const types = [schema.type].flat();
  if (schema.role === 'blocks') return [{ type: 'card', title: payload, image_url: payload, body: payload }];
  if (schema.role === 'verbatim') return { [payload]: payload };
  if (schema.enum) return schema.enum[0];
  if (types.includes('array')) return [fill(schema.items, payload)];
  if (!schema.properties) return types.includes('string') ? payload : types.includes('boolean') || 1;
  const fields = Object.entries(schema.properties).filter(([name]) => name !== 'data_ref');
  return Object.fromEntries(fields.map(([name, field]) => [name, fill(field, payload)]));
}

/** The block as it would be drawn, then with the fields that choose how it is drawn spoilt as well. */
function blocksWith({ kind, schema }, payload) {
  const drawn = { ...fill(schema, payload), type: kind };
  const spoilt = JSON.parse(JSON.stringify(drawn), (_, value) =>
    typeof value === 'string' ? payload : value,
  );
  const inSample = JSON.parse(JSON.stringify(samples[kind].full), (key, value) =>
    typeof value === 'string' && !/^(type|kind|chart_type|format|currency|layout)$/.test(key)
      ? payload
      : value,
  );
  return [
    drawn,
    inSample,
    { ...spoilt, type: kind, id: payload, data_ref: payload },
    { ...spoilt, fallback_text: payload },
  ];
}

/** Runs in the page: every element that could run code, load something or lead outside. */
function dangers() {
  const found = [];
  for (const roots: any[] = [document.body]; roots.length;) {
    for (const element of roots.pop().querySelectorAll('*')) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      const address = element.getAttribute('href') ?? element.getAttribute('src');
      if (
        element.matches(
          'script, style, link, base, meta, iframe, object, embed, video, image, [srcset], [ping]',
        ) ||
        element.getAttributeNames().some((name) => name.startsWith('on')) ||
        (address !== null && new URL(address, location.href).origin !== location.origin)
      )
        found.push(element.cloneNode().outerHTML);
    }
  }
  return found;
}

let browser;
before(async () => void (browser = await launchChromium()));
after(() => browser.close());

async function open(t, headers = {}) {
  const site = await startSite({ headers });
  const page = await browser.newPage();
  t.after(() => page.close().then(site.close));
  const incidents = [];
  await page.route('**/*', (route) => {
    const url = route.request().url();
    if (url === `${site.url}/` || url.startsWith(`${site.url}/cdn/`)) return route.continue();
    // A payload that reads as a relative address is on the page's own origin, which the policy allows.
    if (!url.startsWith(`${site.url}/`)) incidents.push(`requested ${url}`);
    return route.abort();
  });
  await page.exposeFunction('ran', (what = 'a script ran') => incidents.push(what));
  page.on('pageerror', (error) => incidents.push(error.message));
  await page.goto(site.url);
  await page.evaluate(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective }) => {
      // The browser reports a handler even in the inert document that DOMPurify reads. The other run shows that none runs.
      if (violatedDirective !== 'script-src-attr') (window as any).ran(`broke ${violatedDirective}`);
    }),
  );
  // The answers stream side by side, so that they share their frames, and none is long enough to be folded.
  const show = (answers) =>
    page.evaluate(
      async (texts) => {
        document.body.replaceChildren();
        await Promise.all(
          texts.map(async (json) => {
            const stream: any = document.body.appendChild(document.createElement('genui-stream'));
            for (let at = 0; at < json.length; at += 997) {
              stream.write(json.slice(at, at + 997));
              await stream.updateComplete;
            }
            await stream.end();
          }),
        );
        return [...document.querySelectorAll('genui-slot > *')].map(({ localName }) => localName);
      },
      answers.map((blocks) => JSON.stringify({ blocks })),
    );
  return { page, incidents, show };
}

const drawnBlocks = builtInBlocks.filter(({ tag }) => tag);
const policies = {
  'with no policy to stop it': {},
  'under a strict policy': {
    'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'",
  },
};

for (const [name, headers] of Object.entries(policies)) {
  test(`hostile text in every field of every block runs nothing and requests nothing, ${name}`, async (t) => {
    const { page, incidents, show } = await open(t, headers);
    for (const payload of payloads) {
      const drawn = await show(drawnBlocks.map((definition) => blocksWith(definition, payload)));
      for (const { tag } of drawnBlocks) assert.ok(drawn.includes(tag), `${tag} was drawn with ${payload}`);
      assert.deepEqual([...(await page.evaluate(dangers)), ...incidents], [], payload);
    }
  });
}

test('the watch itself sees an outside image, once the page allows its host', async (t) => {
  const { page, incidents } = await open(t);
  const aborted = page.waitForEvent('requestfailed', (request) => request.url().startsWith(outside));
  await page.evaluate((image_url) => {
    const card = document.createElement('genui-card');
    document.body.append(Object.assign(card, { imageHosts: 'outside.invalid', title: 'A', image_url }));
  }, payloads[0]);
  await aborted;
  assert.deepEqual(incidents, [`requested ${payloads[0]}`]);
});
