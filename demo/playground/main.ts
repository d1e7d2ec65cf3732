import '../../elements/define.js';
import type { GenuiStream } from '../../elements/stream/stream.js';
import { toolSpec } from '../../registry/tool/spec.js';
import { toolPrompt } from '../../registry/tool/prompt.js';
import { offerActions } from '../../src/actions/offer.js';
import { parseHosts } from '../../src/answer/urls.js';
import { demoData } from '../../src/cli/shop/sales.js';
import '../nav.js';
import { corrupt, corruptions } from './corruptions.js';
import { Inspector } from './inspector.js';
import { Player } from './player.js';
import { actions, samples } from './samples.js';
import { loadState, saveState } from './saved-state.js';
import { describeSyntaxError } from './syntax-error.js';

const control = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;
const [source, stage, scrubber, status] = [
  control('source'),
  control('stage'),
  control('position'),
  control('status'),
];
const inspector = new Inspector(stage, control('blocks'));
const player = new Player(newStream, showPosition);
const settings = [
  ...document.querySelectorAll<HTMLInputElement>('#view :is(input, select), #speed, #corruption'),
];
const state = loadState() ?? { versions: [Object.values(samples)[0]!], current: 0, settings: {} };
/** A run of typing makes one version. */
let typing = false;

const hosts = (): { linkHosts: string[]; imageHosts: string[] } => ({
  linkHosts: parseHosts(control('link-hosts').value),
  imageHosts: parseHosts(control('image-hosts').value),
});

function newStream(): GenuiStream {
  const stream = document.createElement('genui-stream');
  const layout = control('fixed').checked ? 'fixed' : 'auto';
  // No timeout, as a paused answer is silent for as long as the reader likes.
  Object.assign(stream, { actions, data: demoData, layout, timeout: 0, ...hosts() });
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

function save(): void {
  for (const { id, type, checked, value } of settings)
    state.settings[id] = type === 'checkbox' ? checked : value;
  if (!saveState(state)) status.append(' This answer will not outlast a reload.');
}

/** Brings the editor, its controls and the preview in step with one version of the text. */
function show(version: number): void {
  const text = state.versions[(state.current = version)]!;
  if (source.value !== text) source.value = text;
  control('sample').value = Object.keys(samples).find((name) => samples[name] === text) ?? '';
  control('undo').disabled = !version;
  control('redo').disabled = version === state.versions.length - 1;
  status.textContent = describeSyntaxError(text) ?? '';
  typing = false;
  player.load(text);
  save();
}

/** The new version goes before any that were undone, so that Redo can still reach them. */
function edit(text: string): void {
  state.versions.splice(state.current + 1, 0, text);
  show(state.current + 1);
}

function type({ inputType }: InputEvent): void {
  const typed = /^(insert(Text|LineBreak|Composition)|delete)/.test(inputType);
  if (typing && typed) state.versions.splice(state.current--, 1);
  edit(source.value);
  typing = typed;
}

function cut(): void {
  const { position, text } = player;
  const at = position && position < text.length ? position : Math.floor(text.length * 0.6);
  edit(text.slice(0, at));
  status.prepend(`Cut after ${at} characters. `);
}

function corruptOnce(): void {
  const result = corrupt(source.value, corruptions[control('corruption').value]!);
  if (!result) return void (status.textContent = 'This answer has no place for that slip.');
  edit(result.text);
  source.setSelectionRange(result.from, result.to);
  status.prepend(`Changed line ${result.text.slice(0, result.from).split('\n').length}. `);
}

function applyView(): void {
  const lang = control('language').value;
  document.documentElement.style.colorScheme = control('theme').value;
  Object.assign(stage, { lang, dir: lang === 'ar' ? 'rtl' : 'ltr' });
  stage.style.maxWidth = control('width').value;
  stage.classList.toggle('outlined', control('outlines').checked);
  const offer = { actions: offerActions(actions), data: demoData, ...hosts() };
  control('prompt').textContent = toolPrompt(offer);
  control('schema').textContent = JSON.stringify(toolSpec(offer), null, 2);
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
for (const setting of settings) {
  const saved = state.settings[setting.id];
  if (saved !== undefined)
    Object.assign(setting, typeof saved === 'string' ? { value: saved } : { checked: saved });
  setting.addEventListener('input', save);
}

control('sample').addEventListener('change', () => edit(samples[control('sample').value]!));
source.addEventListener('input', (event) => type(event as InputEvent));
control('cut').addEventListener('click', cut);
control('corrupt').addEventListener('click', corruptOnce);
control('undo').addEventListener('click', () => show(state.current - 1));
control('redo').addEventListener('click', () => show(state.current + 1));
control('play').addEventListener('click', () => (player.playing ? player.pause() : player.play()));
control('speed').addEventListener('input', readSpeed);
scrubber.addEventListener('input', scrub);
control('view').addEventListener('change', applyView);

readSpeed();
applyView();
show(state.current);
