export const sleep = (delay: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, delay));

const longestOutage = 10 * 60_000;
const longestPause = 2000;

/** Goes on trying a write that has failed, through an outage of the store. It does not keep the process alive. */
export async function persist(write: () => Promise<unknown>): Promise<void> {
  const deadline = Date.now() + longestOutage;
  for (let pause = 100; ; pause = Math.min(2 * pause, longestPause)) {
    await new Promise((resolve) => setTimeout(resolve, pause).unref?.());
    try {
      return void (await write());
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
