/** Runs `task` once other work that is waiting has had its turn. A browser has no `setImmediate`. */
export const afterThisTurn: (task: () => void) => unknown = globalThis.setImmediate ?? setTimeout;
