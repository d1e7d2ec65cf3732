import { waitUntil } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { deepAll, visibleText } from './dom.js';

export const until = (condition) => waitUntil(condition, `${condition}`, { timeout: 15_000, interval: 10 });
export const buttonsOf = (root) => deepAll(root, '[part~=button]');
export const liveLabels = (root) =>
  buttonsOf(root)
    .filter((button) => button.ariaDisabled === 'false')
    .map(visibleText);
/** The actions that will stay text, as against those that are still being checked. */
export const blockedLabels = (root) => deepAll(root, '[part=inert][title]').map(visibleText);
/** How many actions the gates have been asked about. */
export const checksOf = ({ metrics }) =>
  Object.values<any>(metrics.components).reduce((sum, { actionsChecked }) => sum + actionsChecked, 0);
export const untilShown = (root, text) => until(() => visibleText(root).includes(text));

export async function liveButton(root, label) {
  await until(() => liveLabels(root).includes(label));
  return buttonsOf(root).find((button) => visibleText(button) === label);
}

export const press = async (root, label) => (await liveButton(root, label)).click();

/** A page action that lists the params of each run in `runs`. */
export function recorded(more = {}) {
  const runs = [];
  return { runs, description: 'Test', run: (params) => void runs.push(params), ...more };
}

export async function axeViolations(element) {
  await import('axe-core/axe.js');
  const { violations } = await (window as any).axe.run(element);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

/** WebKit gives a frame the keyboard only after a real click. */
export const focusPage = () => sendMouse({ type: 'click', position: [2, 2] });
