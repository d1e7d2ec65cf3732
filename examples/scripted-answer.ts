const answer = JSON.stringify({
  blocks: [
    { type: 'text_block', text: 'This answer is **scripted**. It arrives a few characters at a time.' },
    { type: 'rating', label: 'Birch kettle', stars: 4 },
    {
      type: 'product_card',
      title: 'Birch kettle',
      price: '$75',
      actions: [{ type: 'save', label: 'Save', params: { sku: 'birch' } }],
    },
  ],
});

/** Stands in for a model. With a server, read the body of a `fetch()` instead. */
export async function* scriptedAnswer(): AsyncGenerator<string> {
  for (let at = 0; at < answer.length; at += 8) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    yield answer.slice(at, at + 8);
  }
}
