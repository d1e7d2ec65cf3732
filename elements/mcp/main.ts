// The entry of the script in an MCP App's document.
import { App } from '@modelcontextprotocol/ext-apps';
import { defineBlock } from '../../registry/define-block.js';
import type { ViewSettings } from '../../src/wire/view-settings.js';
import { register } from '../base/register.js';
import { blockElements, createPageRegistry } from '../blocks/catalog.js';
import { GenuiStream } from '../stream/stream.js';
import { followHost } from './host-context.js';
import { bridgeSandbox } from './sandbox.js';
import { McpView } from './view.js';

const { version, linkHosts, imageHosts, blocks, ...options } = JSON.parse(
  document.querySelector('#settings')!.textContent,
) as ViewSettings;
const registry = createPageRegistry({ ...options, version, blocks: blocks.map(defineBlock) });
const app = new App({ name: 'genui-elements', version });

register(McpView, GenuiStream, ...blockElements());
document.body.append(Object.assign(new McpView(app, registry), { linkHosts, imageHosts }));
bridgeSandbox(app);
app.addEventListener('hostcontextchanged', followHost);
void app.connect().then(() => followHost(app.getHostContext() ?? {}));
