// No build step: these are the files that a CDN would serve.
import './node_modules/@awesome.me/webawesome/dist-cdn/components/progress-bar/progress-bar.js';
import { createRegistry, defineBlock } from './node_modules/genui-elements/dist/cdn/genui.js';

customElements.define(
  'star-rating',
  class extends HTMLElement {
    set stars(count) {
      this.textContent = '★'.repeat(count).padEnd(5, '☆');
    }
  },
);

const rating = defineBlock({
  kind: 'rating',
  tag: 'star-rating',
  description: 'A score out of five stars.',
  height: 24,
  schema: {
    type: 'object',
    properties: { stars: { type: 'integer', minimum: 0, maximum: 5 } },
    required: ['stars'],
  },
});

// An element of an existing library needs only its tag, and a schema that names its properties.
const progress = defineBlock({
  kind: 'progress',
  tag: 'wa-progress-bar',
  description: 'How far along something is, in percent.',
  height: 16,
  schema: {
    type: 'object',
    properties: { label: { type: 'string' }, value: { type: 'number', minimum: 0, maximum: 100 } },
    required: ['label', 'value'],
  },
});

const stream = document.querySelector('genui-stream');
stream.registry = createRegistry({ blocks: [rating, progress] });
stream.actions = {
  save: {
    description: 'Saves a product for later.',
    params: { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] },
    run: ({ sku }) => void (document.querySelector('output').value = sku),
  },
};
stream.addEventListener('genui-commit', ({ detail }) => {
  document.querySelector('#status').textContent = `Committed: ${detail.reason}`;
});
document.querySelector('button').addEventListener('click', () => stream.consume(fetch('answer.txt')));
