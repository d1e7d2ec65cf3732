// The stock catalog has no table, so it gets a plain one whose rows render once.
import { A2uiLitElement, A2uiSurface, basicCatalog } from '@a2ui/lit/v0_9';
import { Catalog, CommonSchemas, MessageProcessor } from '@a2ui/web_core/v0_9';
import { css, html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { z } from 'zod';
import { readStream } from './read-stream.js';

const rows = z.union([z.array(z.array(z.string())), CommonSchemas.DataBinding]);
const tableApi = {
  name: 'Table',
  tagName: 'plain-table',
  schema: z.object({ headers: z.array(z.string()), rows }),
};

// prettier-ignore
const drawRow = (row) => guard(row, () => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);

class PlainTable extends A2uiLitElement {
  static styles = css`
    table {
      table-layout: fixed;
      width: 100%;
      border-spacing: 0;
    }
    td,
    th {
      padding: 4px 8px;
      text-align: left;
      border-bottom: 1px solid #ddd;
    }
  `;

  api = tableApi;

  render() {
    const { headers = [], rows = [] } = this.controller?.props ?? {};
    return html`<table>
      <thead>
        <tr>
          ${headers.map((header) => html`<th>${header}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(drawRow)}
      </tbody>
    </table>`;
  }
}
customElements.define(tableApi.tagName, PlainTable);

const { components, functions } = basicCatalog;
const catalog = new Catalog('bench', 'v0.9', [...components.values(), tableApi], [...functions.values()]);
const processor = new MessageProcessor([catalog]);
processor.onSurfaceCreated((surface) => {
  const element = Object.assign(new A2uiSurface(), { surface });
  element.append(Object.assign(document.createElement('span'), { slot: 'loading' }));
  document.querySelector('main').append(element);
});

window.draw = () => {
  let unfinished = '';
  return readStream((text) => {
    unfinished += text;
    if (!text.includes('\n')) return;
    const lines = unfinished.split('\n');
    unfinished = lines.pop();
    processor.processMessages(lines.map((line) => JSON.parse(line)));
  });
};
