import { html } from 'hono/html';

export interface PageOptions {
  starters: readonly string[];
  /** No model is called, and the page says so. */
  scripted: boolean;
}

export const endpointPath = '/api/genui';
export const scriptPath = '/cdn/genui.js';
export const stylePath = '/page.css';

export const pagePolicy =
  "default-src 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

export const pageStyle = `:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
body { display: flex; flex-direction: column; gap: 0.75rem; box-sizing: border-box; height: 100dvh; max-width: 72rem; margin: 0 auto; padding: 1rem; }
header { font-size: 0.875rem; opacity: 0.75; }
main { flex: 1; min-height: 0; }
genui-chat { height: 100%; }
`;

export function embedCode(origin: string): string {
  return `  <script type="module" src="${origin}${scriptPath}"></script>\n  <genui-chat endpoint="${origin}${endpointPath}"></genui-chat>`;
}

export function chatPage({ starters, scripted }: PageOptions): ReturnType<typeof html> {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Assistant</title>
        <link rel="stylesheet" href="${stylePath}" />
        <script type="module" src="${scriptPath}"></script>
      </head>
      <body>
        ${scripted ? html`<header>These answers are scripted. No model is called.</header>` : ''}
        <main>
          <genui-chat endpoint="${endpointPath}" sidebar starters="${JSON.stringify(starters)}"></genui-chat>
        </main>
      </body>
    </html>`;
}
