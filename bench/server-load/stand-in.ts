import { startStandIn } from '../../src/stand-in/index.js';
import { now } from './clock.js';

const tokensPerSecond = 50;

function* stamps(count: number): Generator<string> {
  for (let sent = 0; sent < count; sent++) yield `@${now()} `;
}

function* input(count: number): Generator<string> {
  yield '{"blocks":[{"type":"card","title":"Load","body":"';
  yield* stamps(count);
  yield '"}]}';
}

process.once('message', async ({ seconds }: { seconds: number }) => {
  const half = (seconds * tokensPerSecond) / 2;
  const { url } = await startStandIn({
    tokensPerSecond,
    script: () => ({ content: [{ text: stamps(half) }, { tool: 'generateUI', input: input(half) }] }),
  });
  process.send!(url);
});
