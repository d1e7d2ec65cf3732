import type { ReadResourceResult } from '@modelcontextprotocol/server';
import { builtInBlocks } from '../../registry/blocks/index.js';
import type { BlockDefinition } from '../../registry/definition.js';
import type { Registry } from '../../registry/registry.js';
import type { ViewSettings } from '../wire/view-settings.js';
import { viewType } from './support.js';

/** Hosts store it with their conversations, so it must never change. */
export const viewUri = 'ui://genui-elements/answer.html';

export interface ViewOptions {
  /** The hosts that links may lead to, as in `link-hosts`. By default, none. */
  linkHosts?: readonly string[] | undefined;
  /** The hosts that images may load from, as in `image-hosts`. By default, none. */
  imageHosts?: readonly string[] | undefined;
  /** JavaScript with no imports, which defines the elements of your own blocks in the view. */
  script?: string | undefined;
}

const isCustom = ({ whole }: BlockDefinition): boolean => !!whole;

/** The blocks that the view has the code for. */
export const drawableBlocks = ({ blocks }: Registry, { script }: ViewOptions): BlockDefinition[] =>
  blocks.filter((block) => !isCustom(block) || (script && block.tag));

/** JavaScript that cannot end its element, or start a comment that hides the end. */
const inScript = (code: string): string => code.replace(/<(?=\/script|!--)/gi, '\\x3c');

/** The view's code comes gzipped, since Qwen Code refuses a document of more than 1 MiB. */
const unpackScript = `const bytes = Uint8Array.from(atob(document.querySelector('#code').text), (byte) => byte.charCodeAt(0));
const text = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream('gzip'))).text();
document.body.append(Object.assign(document.createElement('script'), { text }));`;

const sourceOf = (host: string): string =>
  `${/^(localhost|127\.0\.0\.1)(:|$)/.test(host) ? 'http' : 'https'}://${host}`;

/** The view: one document that loads nothing but the images that are allowed. */
export async function viewResource(registry: Registry, options: ViewOptions): Promise<ReadResourceResult> {
  const { linkHosts = [], imageHosts = [], script = '' } = options;
  const settings: ViewSettings = {
    version: registry.version,
    policy: registry.policy,
    omit: builtInBlocks.map(({ kind }) => kind).filter((kind) => !registry.find(kind)),
    blocks: registry.blocks.filter(isCustom).map(({ kind, aliases, tag, description, height, schema }) => ({
      kind,
      aliases,
      tag,
      description,
      height,
      schema,
    })),
    linkHosts,
    imageHosts,
  };
  // JSON has no Infinity, which lifts a limit.
  const json = JSON.stringify(settings, (_, value: unknown) =>
    value === Infinity ? Number.MAX_SAFE_INTEGER : value,
  );
  const { default: code } = await import('#mcp-view');
  const text = `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Answer</title></head>
<body>
<script id="settings" type="application/json">${json.replaceAll('<', '\\u003c')}</script>
<script id="code" type="application/gzip">${code}</script>
<script type="module">${unpackScript}</script>
<script type="module">${inScript(script)}</script>
</body>
</html>`;
  const csp = imageHosts.length ? { resourceDomains: imageHosts.map(sourceOf) } : undefined;
  const ui = { csp, permissions: { clipboardWrite: {} }, prefersBorder: false };
  return { contents: [{ uri: viewUri, mimeType: viewType, text, _meta: { ui } }] };
}
