/// <reference types="vite/client" />
import { html, render } from 'lit';

// The chat needs the server, so the static site leaves it out and opens on the playground.
const served = import.meta.env.DEV;
const pages = [
  ...(served ? [['Chat', 'index.html']] : []),
  ['Gallery', 'gallery.html'],
  ['Playground', 'playground.html'],
];
const file =
  location.pathname
    .split('/')
    .at(-1)!
    .replace(/\.html$/, '') || 'index';
const current = `${file === 'index' && !served ? 'playground' : file}.html`;

render(
  html`<strong>genui-elements</strong>
    <nav aria-label="Demo">
      ${pages.map(([name, href]) => html`<a href=${href!} aria-current=${href === current ? 'page' : 'false'}>${name}</a>`)}
    </nav>`,
  document.querySelector<HTMLElement>('header.site')!,
);
