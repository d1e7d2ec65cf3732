/** The view's code, which `npm run build` bundles from elements/mcp. */
declare const code: string;
export default code;
