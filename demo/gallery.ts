import { html, render } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import '../elements/define.js';
import type { GenuiStream } from '../elements/stream/stream.js';
import { builtInBlocks } from '../registry/blocks/index.js';
import './nav.js';
import { pictureSamples } from './picture-samples.js';
import { sampleActions, samples } from './samples.js';

const levels = { full: 'Level 1', simplified: 'Level 2', text: 'Level 3' } as const;

async function* atTokenPace(text: string): AsyncGenerator<string> {
  for (let at = 0; at < text.length; at += 4) {
    yield text.slice(at, at + 4);
    await new Promise((resolve) => setTimeout(resolve, 16));
  }
}

function figure(caption: string, sample: object | string): unknown {
  const text = typeof sample === 'string' ? sample : JSON.stringify(sample);
  const stream = createRef<GenuiStream>();
  return html`<figure>
    <figcaption class="muted">
      ${caption}
      <button type="button" @click=${() => stream.value!.consume(atTokenPace(text))}>Stream it</button>
    </figcaption>
    <genui-stream ${ref(stream)} .actions=${sampleActions} .value=${text}></genui-stream>
  </figure>`;
}

const blocks = document.getElementById('blocks')!;
render(
  builtInBlocks
    .filter(({ tag }) => tag)
    .map(
      ({ kind, description }) =>
        html`<section id=${kind}>
          <header>
            <h2>${kind}</h2>
            <p class="muted">${description}</p>
          </header>
          ${Object.entries(levels).map(([level, caption]) => figure(caption, samples[kind]![level as keyof typeof levels]))}
          ${Object.entries(pictureSamples[kind] ?? {}).map(([caption, sample]) => figure(caption, sample))}
        </section>`,
    ),
  blocks,
);

const settings = document.forms[0]!;
settings.dark.checked = matchMedia('(prefers-color-scheme: dark)').matches;
settings.addEventListener('change', () => {
  document.documentElement.style.colorScheme = settings.dark.checked ? 'dark' : 'light';
  document.documentElement.lang = settings.chinese.checked ? 'zh-CN' : 'en';
  blocks.dir = settings.rtl.checked ? 'rtl' : 'ltr';
});
