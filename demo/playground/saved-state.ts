/** What the playground keeps for its tab, so that Back and a reload return to it. */
export interface SavedState {
  /** The versions of the answer's text, oldest first. */
  versions: string[];
  /** The one that is showing. */
  current: number;
  /** By the control's id. */
  settings: Record<string, string | boolean>;
}

const key = 'genui-playground';

export function loadState(): SavedState | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(key) ?? 'null') as SavedState | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** If there is no room for all the versions, only the one that is showing is kept. Returns false if not even that is. */
export function saveState(state: SavedState): boolean {
  try {
    sessionStorage.setItem(key, JSON.stringify(state));
    return true;
  } catch {
    const { versions, current } = state;
    return versions.length > 1 && saveState({ ...state, versions: [versions[current]!], current: 0 });
  }
}
