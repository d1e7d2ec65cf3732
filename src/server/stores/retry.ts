import { Backoff } from '../../timing/backoff.js';

const longestOutage = 10 * 60_000;

/** Goes on trying a write that has failed, through an outage of the store. It does not keep the process alive. */
export async function persist(write: () => Promise<unknown>): Promise<void> {
  const deadline = Date.now() + longestOutage;
  const backoff = new Backoff({ first: 100, longest: 2000 });
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, backoff.next()).unref?.());
    try {
      return void (await write());
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
