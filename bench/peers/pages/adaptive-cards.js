import { AdaptiveCard, GlobalRegistry, Table, Versions } from 'adaptivecards';
import { readStream } from './read-stream.js';

// A bundler drops the table's own registration, as the package claims to have no side effects.
GlobalRegistry.elements.register('Table', Table, Versions.v1_5);
AdaptiveCard.onProcessMarkdown = (_, result) => (result.didProcess = false);

window.draw = async () => {
  let whole = '';
  await readStream((text) => (whole += text));
  const card = new AdaptiveCard();
  card.parse(JSON.parse(whole));
  document.querySelector('main').append(card.render());
};
