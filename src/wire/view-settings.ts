import type { CustomBlock } from '../../registry/define-block.js';
import type { Policy } from '../../registry/policy.js';
import type { Schema } from '../../registry/schema/schema.js';

/** What a server writes into the document of its MCP App. */
export interface ViewSettings {
  version: string;
  policy: Policy;
  omit: string[];
  blocks: CustomBlock<Schema>[];
  linkHosts: readonly string[];
  imageHosts: readonly string[];
}
