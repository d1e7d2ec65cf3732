import type { BedrockRuntimeClient } from '@aws-sdk/client-bedrock-runtime';
import { loadSdk } from '../sdk.js';

/** The real client, given every setting that it would otherwise look for in the environment or in ~/.aws. */
export async function standInClient(url: string): Promise<BedrockRuntimeClient> {
  const { BedrockRuntimeClient } = await loadSdk();
  return new BedrockRuntimeClient({
    endpoint: url,
    region: 'us-east-1',
    credentials: { accessKeyId: 'stand-in', secretAccessKey: 'stand-in' },
    // Otherwise AWS_BEARER_TOKEN_BEDROCK wins over the keys above.
    authSchemePreference: ['sigv4'],
    defaultsMode: 'legacy',
    retryMode: 'standard',
    maxAttempts: 3,
    useDualstackEndpoint: false,
    useFipsEndpoint: false,
    userAgentAppId: 'genui-stand-in',
  });
}
