export { bedrock, type BedrockModel } from './model.js';
export type { BedrockOptions } from './options.js';
export type { Traits } from './traits.js';
