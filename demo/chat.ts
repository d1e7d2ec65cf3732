import { html, render } from 'lit';
import '../elements/define.js';
import { pageMetrics } from '../elements/stream/page-metrics.js';
import { rates, type Rate } from '../src/metrics/rates.js';
import './nav.js';

// Gates are checked some time after a commit, and no event tells of it.
const refreshInterval = 1000;

const number = (rate: Rate): string => rate?.toLocaleString('en', { maximumFractionDigits: 2 }) ?? '–';
const percent = (rate: Rate): string => rate?.toLocaleString('en', { style: 'percent' }) ?? '–';

const row = ([name, ...values]: string[]): unknown =>
  html`<tr>
    <th scope="row">${name}</th>
    ${values.map((value) => html`<td>${value}</td>`)}
  </tr>`;

function showMetrics(): void {
  const all = rates(pageMetrics());
  const overall = [
    ['Answers', number(all.answers)],
    ['Layout commits per answer', number(all.layoutCommitsPerAnswer)],
    ['Repairs per answer', number(all.repairsPerAnswer)],
    ['Parse failures', percent(all.parseFailure)],
    ['Unknown components', percent(all.unknownComponent)],
    ['Unknown fields', percent(all.unknownField)],
    ['Slot timeouts', percent(all.slotTimeout)],
    ['Actions that succeeded', percent(all.actionSuccess)],
    ['Blocked: not declared', percent(all.blockedAtGate1)],
    ['Blocked: bad params', percent(all.blockedAtGate2)],
    ['Blocked: not authorized', percent(all.blockedAtGate3)],
    ['Blocked: not confirmed', percent(all.blockedAtGate4)],
  ];
  const components = Object.entries(all.components).map(([name, { blocks, level2, level3 }]) => [
    name,
    number(blocks),
    percent(level2),
    percent(level3),
  ]);
  render(
    html`<table class="figures">
        <tbody>
          ${overall.map(row)}
        </tbody>
      </table>
      <table class="figures" ?hidden=${!components.length}>
        <thead>
          <tr>
            ${['Component', 'Blocks', 'Level 2', 'Level 3'].map((name) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${components.map(row)}
        </tbody>
      </table>`,
    document.querySelector<HTMLElement>('#metrics')!,
  );
}

showMetrics();
document.addEventListener('genui-commit', showMetrics);
setInterval(showMetrics, refreshInterval);
