import type {
  BedrockRuntimeClient,
  ConverseStreamCommandInput,
  GuardrailStreamConfiguration,
} from '@aws-sdk/client-bedrock-runtime';
import type { Traits } from './traits.js';

export interface BedrockOptions {
  /** A model id, an inference profile id or an ARN. */
  model: string;
  /** By default, the region of the AWS environment or profile. */
  region?: string | undefined;
  /** Your own client, for other credentials, retries or endpoints. */
  client?: BedrockRuntimeClient | undefined;
  /** The id of the model behind an ARN that does not name it. */
  baseModel?: string | undefined;
  /** Overrides what is assumed of the model. */
  traits?: Partial<Traits> | undefined;
  guardrail?: GuardrailStreamConfiguration | undefined;
  /** How long cache points last. Not every model takes `1h`. */
  cacheTtl?: '5m' | '1h' | undefined;
  /** Further fields for each request, such as `inferenceConfig` or `additionalModelRequestFields`. */
  request?: Omit<
    ConverseStreamCommandInput,
    'modelId' | 'messages' | 'system' | 'toolConfig' | 'guardrailConfig'
  >;
}
