import { html, type TemplateResult } from 'lit';

const paths = {
  send: 'M12 19V5M6 11l6-6 6 6',
  down: 'M12 5v14M6 13l6 6 6-6',
  stop: 'M8 8h8v8H8z',
  add: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM15 5V4H4v11h1',
  retry: 'M4 4v5h5M4.6 9A8 8 0 1 1 4.3 14',
  chat: 'M4 5h16v11h-8l-5 4v-4H4z',
} as const;

export function icon(name: keyof typeof paths): TemplateResult {
  return html`<svg class=${name} viewBox="0 0 24 24" aria-hidden="true"><path d=${paths[name]}></path></svg>`;
}
