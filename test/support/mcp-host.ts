import { bundle } from './bundle.js';
import { pageWith, startSite } from './site.js';
import { watchedPage } from './watched-page.js';

/** What the specification gives a view that asks for nothing. */
const defaultCsp =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

/** A host for the view of `client`'s server: the SDK's `AppBridge`, and a sandboxed frame under the default CSP. */
export async function startHost(browser, client) {
  const { tools } = await client.listTools();
  const uri = tools.find(({ name }) => name === 'generateUI')._meta.ui.resourceUri;
  const [{ text }] = (await client.readResource({ uri })).contents;
  const headers = { 'content-type': 'text/html', 'content-security-policy': defaultCsp };
  const site = await startSite({
    files: {
      '/': pageWith('<script src="/host.js"></script>', ''),
      '/host.js': await bundle('test/fixtures/mcp-host.js'),
      '/view': () => new Response(text, { headers }),
    },
  });

  async function open(
    context = {},
    { callTool = (params) => client.callTool(params), prepare = async (page) => page, textOnly = false } = {},
  ) {
    const { page, problems } = await watchedPage(browser);
    await page.exposeFunction('callTool', callTool);
    await page.goto(site.url);
    await prepare(page);
    await page.evaluate((context) => (window as any).openView('/view', context), context);
    const send = (method, params) =>
      page.evaluate(([method, params]) => (window as any).bridge[method](params), [method, params]);
    /** Makes the call, or replays one that gave `result`. */
    const finish = async (input, result = undefined) => {
      await send('sendToolInput', { arguments: input });
      result ??= await client.callTool({ name: 'generateUI', arguments: input });
      await send('sendToolResult', textOnly ? { content: result.content } : result);
      return result;
    };
    /** The last request of this kind from the view, once it matches. */
    const heard = async (name, pattern = /./) => {
      const matches = ([name, pattern]) => pattern.test(JSON.stringify((window as any).heard[name]) ?? '');
      await page.waitForFunction(matches, [name, pattern]);
      return page.evaluate((name) => (window as any).heard[name], name);
    };
    return { page, problems, view: page.frames()[1], send, finish, heard };
  }
  return { open, close: site.close, document: text };
}
