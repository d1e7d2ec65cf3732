/** Actions cannot be cut short, but a host kills a process that takes much longer than this to stop. */
const longestShutdown = 28_000;

/** Runs `drain` at SIGTERM or SIGINT, and then exits. A second signal exits at once. */
export function drainOnSignal(drain: () => Promise<unknown>): void {
  let draining = false;
  const stop = (): void => {
    if (draining) process.exit(1);
    draining = true;
    setTimeout(() => process.exit(1), longestShutdown);
    // The last events of each answer get a moment to reach their readers.
    void drain().finally(() => setTimeout(() => process.exit(0), 50));
  };
  for (const signal of ['SIGTERM', 'SIGINT']) process.removeAllListeners(signal).on(signal, stop);
}
