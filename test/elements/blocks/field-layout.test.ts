import { expect } from '@open-wc/testing';
import { deepAll, draw } from '../../support/dom.js';
import { controls, field, settle } from '../../support/live-dom.js';

const sliders = (count) =>
  Array.from({ length: count }, (_, at) => field(`s${at}`, 'slider', { min: 0, max: 9 }));

async function boxesOf(block, width, selector) {
  const stream = await draw([block]);
  stream.style.width = `${width}px`;
  await settle(stream);
  return deepAll(stream, selector).map((one) => one.getBoundingClientRect());
}

const distinct = (boxes, side) => [...new Set(boxes.map((box) => Math.round(box[side])))];
const rowLengths = (boxes) =>
  distinct(boxes, 'top').map((top) => boxes.filter((box) => Math.round(box.top) === top).length);

describe('the layout of fields and buttons', () => {
  for (const [count, width, rows] of [
    [8, 728, [4, 4]],
    [6, 728, [3, 3]],
    [4, 560, [2, 2]],
    [4, 344, [2, 2]],
  ]) {
    it(`sets ${count} sliders in even rows of equal columns at ${width} px`, async () => {
      const boxes = await boxesOf(controls(...sliders(count)), width, '[type=range]');
      expect([rowLengths(boxes), distinct(boxes, 'width').length]).to.eql([rows, 1]);
    });
  }

  it('gives a lone slider the whole width', async () => {
    expect(distinct(await boxesOf(controls(...sliders(1)), 728, '[type=range]'), 'width')).to.eql([728]);
  });

  it('sets checkboxes in columns, with no straggler', async () => {
    const options = ['Furnished', 'Parking', 'Lift', 'Outdoor space', 'Two bathrooms'];
    const boxes = await boxesOf(controls(field('has', 'multiselect', { options })), 640, '[type=checkbox]');
    expect([rowLengths(boxes), distinct(boxes, 'left').length]).to.eql([[3, 2], 3]);
  });

  for (const [labels, rows] of [
    [['Yes', 'Not now', 'Later'], [3]],
    [
      ['Save', 'Share', 'Show year to date'],
      [1, 1, 1],
    ],
    [
      ['Save', 'Share', 'Print', 'Remind me'],
      [2, 2],
    ],
  ]) {
    it(`gives ${labels.join(', ')} one width on a phone`, async () => {
      const actions = labels.map((label) => ({ type: 'send', label }));
      const boxes = await boxesOf({ type: 'action_bar', actions }, 344, '.row > .button');
      expect([rowLengths(boxes), distinct(boxes, 'width').length]).to.eql([rows, 1]);
    });
  }
});
