import type { PageAction, PageActions } from '../../elements/shared/action-row/index.js';
import { demoAnswers } from '../../src/cli/shop/answers.js';
import { encodeEvent, type WireEvent } from '../../src/wire/events.js';

function indented(input: string): string {
  try {
    // Objects and lists of plain values stay on one line, as a person would write them.
    return JSON.stringify(JSON.parse(input), null, 2).replace(/[[{]\n[^[\]{}]+[\]}]/g, (flat) =>
      flat.replace(/\n\s*/g, ' '),
    );
  } catch {
    return input;
  }
}

const outOfOrder: WireEvent[] = [
  { type: 'reserve', id: 'figures', kind: 'stats', height: 96 },
  { type: 'text', delta: 'The figures above were **reserved first** and filled last, ' },
  { type: 'text', delta: 'so this paragraph did not move.' },
  {
    type: 'block',
    id: 'figures',
    block: { type: 'stats', items: [{ label: 'Orders', value: 1284, change: '+4% vs May' }] },
  },
  { type: 'end' },
];

/** Answers to start from, by name. Image paths are relative, as the site may sit under any path. */
export const samples: Record<string, string> = {
  ...Object.fromEntries(
    demoAnswers.map(({ starter, input }) => [
      starter,
      indented(input.replaceAll('"/demo-images', '"demo-images')),
    ]),
  ),
  'Wire protocol, out of order': outOfOrder.map(encodeEvent).join(''),
};

const pretend = (description: string): PageAction => ({
  description,
  params: { type: 'object', additionalProperties: true },
  run: () => 'Nothing was sent: the playground has no server.',
});

/** Any other action is not declared here, and so shows as inert text. */
export const actions: PageActions = {
  reply: pretend('Suggests a follow-up.'),
  open_detail: pretend("Shows a product's details."),
  add_to_list: pretend('Saves a product.'),
  submit_form: pretend('Sends a form.'),
};
