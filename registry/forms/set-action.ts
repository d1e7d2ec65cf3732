/** The type of the built-in action that sets state or fields. It passes no gate, and never leaves the page. */
export const setAction = 'set';
