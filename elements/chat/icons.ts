import { html, type TemplateResult } from 'lit';

const paths = {
  send: 'M12 19V5M6 11l6-6 6 6',
  down: 'M12 5v14M6 13l6 6 6-6',
  stop: 'M8 8h8v8H8z',
  add: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM15 5V4H4v11h1',
  retry: 'M4 4v5h5M4.6 9A8 8 0 1 1 4.3 14',
  history: 'M12 7v5l3 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0',
  previous: 'M15 6l-6 6 6 6',
  next: 'M9 6l6 6-6 6',
  rename: 'M4 20l1-4L16 5l3 3L8 19zM14 7l3 3',
  delete: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  done: 'M5 13l4 4L19 7',
  warning: 'M12 8v5M12 16v.1M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0',
  attach: 'M20 11l-8.5 8.5a5 5 0 0 1-7-7L13 4a3.3 3.3 0 0 1 4.7 4.7L9.4 17a1.7 1.7 0 0 1-2.4-2.4L14.6 7',
  file: 'M6 3h8l4 4v14H6zM14 3v4h4',
  good: 'M3 10h4v10H3zM7 10l4-7c2 0 3 1 3 3v3h7l-2 11H7',
  bad: 'M21 14h-4V4h4zM17 14l-4 7c-2 0-3-1-3-3v-3H3L5 4h12',
  enlarge: 'M14 4h6v6M20 4l-7 7M10 20H4v-6M4 20l7-7',
  save: 'M6 4h12v17l-6-4-6 4z',
  link: 'M9 15l6-6M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1',
  chat: 'M4 5h16v11h-8l-5 4v-4H4z',
} as const;

export type IconName = keyof typeof paths;

export function icon(name: IconName): TemplateResult {
  return html`<svg class=${name} viewBox="0 0 24 24" aria-hidden="true"><path d=${paths[name]}></path></svg>`;
}
