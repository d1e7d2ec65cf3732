/** The view's code, gzipped and in base64. `npm run build` bundles it from elements/mcp. */
declare const code: string;
export default code;
