import type { Content } from './answers.js';
import * as encode from './encodings.js';

export const ours = 'genui-elements';

export interface Library {
  /** In pages/. We have none: our page loads the CDN module. */
  page?: string;
  /** Nothing if the library is not measured on such content. */
  encode(content: Content): string | undefined;
}

const blocksOnly =
  (write: (content: Content) => string): Library['encode'] =>
  (content) =>
    content.markdown ? undefined : write(content);

export const libraries: Record<string, Library> = {
  empty: { page: 'empty.js', encode: encode.genui },
  [ours]: { encode: encode.genui },
  'json-render': { page: 'json-render.jsx', encode: blocksOnly(encode.jsonRender) },
  OpenUI: { page: 'openui.jsx', encode: blocksOnly(encode.openui) },
  A2UI: { page: 'a2ui.js', encode: blocksOnly(encode.a2ui) },
  'Adaptive Cards': { page: 'adaptive-cards.js', encode: blocksOnly(encode.adaptiveCards) },
  Streamdown: { page: 'streamdown.jsx', encode: ({ markdown }) => markdown },
};

export const style = `html { overflow-y: scroll } body { width: 720px; margin: auto; font: 16px/1.5 sans-serif }
article { margin: 8px 0; padding: 12px; border: 1px solid #ccc; border-radius: 8px } article > * { margin: 0 }
table { table-layout: fixed; width: 100%; border-spacing: 0 }
td, th { padding: 4px 8px; text-align: left; border-bottom: 1px solid #ddd }
html.followed { overflow: hidden }
.followed body { display: flex; flex-direction: column-reverse; height: 780px; overflow-y: scroll }
.followed main { order: -1; margin-bottom: auto }`;
