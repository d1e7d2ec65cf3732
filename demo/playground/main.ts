import '../../elements/define.js';
import type { GenuiStream } from '../../elements/stream/stream.js';
import { toolSpec } from '../../registry/tool/spec.js';
import { toolPrompt } from '../../registry/tool/prompt.js';
import { offerActions } from '../../src/actions/offer.js';
import { demoData } from '../../src/cli/shop/sales.js';
import '../nav.js';
import { corrupt, corruptions } from './corruptions.js';
import { Inspector } from './inspector.js';
import { Player } from './player.js';
import { actions, samples } from './samples.js';

const control = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;
const [source, stage, scrubber, status] = [
  control('source'),
  control('stage'),
  control('position'),
  control('status'),
];
const inspector = new Inspector(stage, control('blocks'));
const player = new Player(newStream, showPosition);
/** The text as it was before each cut, corruption or change of sample. */
const history: string[] = [];

function newStream(): GenuiStream {
  const stream = document.createElement('genui-stream');
  const layout = control('fixed').checked ? 'fixed' : 'auto';
  // No timeout, as a paused answer is silent for as long as the reader likes.
  Object.assign(stream, { actions, data: demoData, layout, timeout: 0 });
  stage.replaceChildren(stream);
  inspector.watch(stream);
  return stream;
}

function showPosition(): void {
  const { position, text, playing } = player;
  scrubber.max = String(text.length);
  scrubber.valueAsNumber = position;
  control('progress').textContent = `${position} / ${text.length}`;
  control('play').textContent = playing ? 'Pause' : position < text.length ? 'Play' : 'Replay';
}

function setText(text: string): void {
  source.value = text;
  status.textContent = '';
  control('undo').disabled = !history.length;
  player.load(source.value);
}

function edit(text: string): void {
  history.push(source.value);
  setText(text);
}

function cut(): void {
  const { position, text } = player;
  const at = position && position < text.length ? position : Math.floor(text.length * 0.6);
  edit(text.slice(0, at));
  status.textContent = `Cut after ${at} characters.`;
}

function corruptOnce(): void {
  const result = corrupt(source.value, corruptions[control('corruption').value]!);
  if (!result) return void (status.textContent = 'This answer has no place for that slip.');
  edit(result.text);
  source.setSelectionRange(result.from, result.to);
  status.textContent = `Changed line ${result.text.slice(0, result.from).split('\n').length}.`;
}

function applyView(): void {
  const lang = control('language').value;
  document.documentElement.style.colorScheme = control('theme').value;
  Object.assign(stage, { lang, dir: lang === 'ar' ? 'rtl' : 'ltr' });
  stage.style.maxWidth = control('width').value;
  stage.classList.toggle('outlined', control('outlines').checked);
  player.load(player.text, player.position);
}

function readSpeed(): void {
  const speed = control('speed').valueAsNumber;
  if (speed > 0) player.tokensPerSecond = speed;
}

function scrub(): void {
  const position = scrubber.valueAsNumber;
  player.pause();
  player.seek(position);
}

control('sample').append(...Object.keys(samples).map((name) => new Option(name)));
control('corruption').append(...Object.keys(corruptions).map((name) => new Option(name)));
const offer = { actions: offerActions(actions), data: demoData };
control('prompt').textContent = toolPrompt(offer);
control('schema').textContent = JSON.stringify(toolSpec(offer), null, 2);

control('sample').addEventListener('change', () => edit(samples[control('sample').value]!));
source.addEventListener('input', () => player.load(source.value));
control('cut').addEventListener('click', cut);
control('corrupt').addEventListener('click', corruptOnce);
control('undo').addEventListener('click', () => setText(history.pop()!));
control('play').addEventListener('click', () => (player.playing ? player.pause() : player.play()));
control('speed').addEventListener('input', readSpeed);
scrubber.addEventListener('input', scrub);
control('view').addEventListener('change', applyView);

// A browser may have put back what the controls held before a reload.
readSpeed();
applyView();
setText(source.value || samples[control('sample').value]!);
