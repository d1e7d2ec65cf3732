import { AnswerError } from '../../model/model.js';
import type { FailureCode } from '../../wire/failures.js';
import { versionAdvice } from './sdk.js';

/** The first row that matches the error's name, code and message says what the reader and the operator get. */
const explanations: [RegExp, FailureCode, string][] = [
  [/Region is missing/i, 'unavailable', 'Set AWS_REGION, or pass a region (--region us-east-1).'],
  [
    /^(Credentials|Token)ProviderError/,
    'unavailable',
    'No usable AWS credentials were found. Run "aws configure" or "aws sso login", or set AWS_PROFILE, ' +
      'AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_BEARER_TOKEN_BEDROCK.',
  ],
  [
    /^(ExpiredToken|UnrecognizedClient|InvalidSignature|IncompleteSignature)|API key/i,
    'unavailable',
    'AWS did not accept the credentials. Renew them. If AWS_BEARER_TOKEN_BEDROCK is set, it is used before any others.',
  ],
  [
    /aws-marketplace/i,
    'unavailable',
    'The first call of this model in an account subscribes to it. Allow aws-marketplace:Subscribe and ' +
      'aws-marketplace:ViewSubscriptions, or call it once as an administrator.',
  ],
  [
    /^AccessDenied.*guardrail/is,
    'unavailable',
    'Allow bedrock:ApplyGuardrail on the guardrail, and on its guardrail profile in every region that it routes to.',
  ],
  [
    /invalid sequence as part of ToolUse/i,
    'failed',
    'Nova could not finish a tool call. Raise limits.outputTokens, leave temperature at 0 and topK at 1, and ' +
      'offer fewer blocks or simpler tool schemas.',
  ],
  [
    /^AccessDenied|use case details/i,
    'unavailable',
    'Allow bedrock:InvokeModelWithResponseStream and bedrock:InvokeModel on the model, its inference profile and the default project, ' +
      'and check in the Bedrock console that the account has access to the model in this region.',
  ],
  [
    /on-demand throughput/i,
    'unavailable',
    'This model needs an inference profile: put a prefix such as "us.", "eu.", "apac." or "global." before its id.',
  ],
  [
    /^ResourceNotFound|model identifier is invalid/i,
    'unavailable',
    'Check the model id, and that the model is offered in this region ("aws bedrock list-inference-profiles").',
  ],
  [
    /^Validation.*(too long|too many (input )?tokens|context (window|length|limit))/is,
    'conversation_full',
    'Lower limits.historyLength for this model.',
  ],
  [/^Validation.*\b(image|document|pdf)/is, 'unreadable_file', 'Check that this model reads such files.'],
  [
    /^(Throttling|ServiceQuotaExceeded|TooManyRequests)/i,
    'busy',
    "If it is frequent, raise the account's quota.",
  ],
  [/^(ServiceUnavailable|ModelNotReady)/i, 'busy', 'The model has no capacity now.'],
  [/^(ModelTimeout|TimeoutError)/i, 'stalled', ''],
  [
    /ENOTFOUND|ECONNREFUSED|EAI_AGAIN/,
    'unavailable',
    'Bedrock could not be reached. Check the region and the network.',
  ],
  [/ECONNRESET|EPIPE|ERR_HTTP2|HTTP\/2|http2|Premature close|Truncated event/i, 'disconnected', ''],
];

/** Turns what the SDK threw into a failure that says what to do. */
export function explain(cause: unknown, model: string): AnswerError {
  if (cause instanceof AnswerError) return cause;
  const {
    name = 'Error',
    message = String(cause),
    code = '',
    $metadata,
  } = Object(cause) as Partial<Error> & {
    code?: string;
    $metadata?: { requestId?: string };
  };
  // An SDK that is too new for this Node may load, and then fail on a function that is missing.
  const [, failure = 'failed', advice = $metadata ? undefined : versionAdvice()] =
    explanations.find(([sign]) => sign.test(`${name} ${code} ${message}`)) ?? [];
  const request = $metadata?.requestId ? ` (request ${$metadata.requestId})` : '';
  const account = `Bedrock model ${model}: ${name}: ${message}${request}`;
  return new AnswerError(failure, advice ? `${account}\n${advice}` : account, { cause });
}
