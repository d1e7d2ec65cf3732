// Runs before each page's own script. fetch('/stream') gives an answer from memory, a few pieces a frame.
const nextFrame = () => new Promise(requestAnimationFrame);
let feed;
let pieces;
let layoutShift = 0;

window.fetch = async () => new Response(new ReadableStream({ start: (controller) => (feed = controller) }));

new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (layoutShift += value))).observe({
  type: 'layout-shift',
});

window.load = (text) =>
  void (pieces = text.match(/[^]{1,16}/g).map((piece) => new TextEncoder().encode(piece)));

window.play = async (frames) => {
  const drawn = window.draw();
  await nextFrame();
  for (let frame = 1, sent = 0; frame <= frames; frame++) {
    await nextFrame();
    while (sent < Math.round((pieces.length * frame) / frames)) feed.enqueue(pieces[sent++]);
  }
  feed.close();
  await drawn;
  for (let frame = 0; frame < 6; frame++) await nextFrame();
  return layoutShift;
};

/** The text under `node` as it is drawn, through shadow roots and slots. */
window.textOf = (node) => {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const children = node.assignedNodes?.({ flatten: true }) ?? [...(node.shadowRoot ?? node).childNodes];
  return node.nodeName === 'STYLE' ? '' : children.map(window.textOf).join('');
};
