import { providerError } from '../../adapters/decoder.js';
import { AnswerError } from '../../model/model.js';
import type { FailureCode } from '../../wire/failures.js';

const fileAdvice =
  'Check that this model reads such files, and list the types that it does in "attachments".';

/** The first row that matches the error's status, name and messages says what the reader and the operator get. */
const explanations: [RegExp, FailureCode, string][] = [
  [
    /ENOTFOUND|ECONNREFUSED|EAI_AGAIN|EHOSTUNREACH|Connect Timeout|bad port/,
    'unavailable',
    'Start the server, or check its address. Ollama listens at http://localhost:11434/v1.',
  ],
  [/^40[13] |LoadAPIKey/, 'unavailable', 'Check the API key. "genui serve" reads it from GENUI_API_KEY.'],
  [
    /support tool|tools? .{0,30}not supported|unsupported param.*tools|enable-auto-tool-choice|--jinja/i,
    'unavailable',
    'Blocks need a model that can call tools. In Ollama, pick one that is tagged "tools". Start vLLM with ' +
      '--enable-auto-tool-choice and --tool-call-parser, and llama.cpp with --jinja.',
  ],
  // OpenRouter says this with a 404.
  [/support (image|file) input/i, 'unreadable_file', fileAdvice],
  [
    /^404 /,
    'unavailable',
    'Check the name of the model ("ollama pull NAME" gets one), and the base URL, which usually ends in /v1.',
  ],
  [
    /context.(window|length|size)|prompt is too long|too many tokens/i,
    'conversation_full',
    'Give the model a larger context, or lower limits.historyLength.',
  ],
  [
    /^(4\d\d|500) .*\b(image|document|pdf|multi.?modal|vision)|UnsupportedFunctionality.*(file|media)/is,
    'unreadable_file',
    fileAdvice,
  ],
  [/ECONNRESET|terminated|other side closed|ended without a finish/i, 'disconnected', ''],
];

/** An error's own words, and those of its causes. A server that sends no JSON leaves its words in the body. */
export function accountOf(error: unknown, depth = 4): string {
  const { message = error, responseBody, code, cause } = Object(error) as Record<string, unknown>;
  const body =
    typeof responseBody === 'string' && !responseBody.includes(`${message}`) && responseBody.slice(0, 500);
  return [message, body, typeof code === 'string' && code, cause && depth && accountOf(cause, depth - 1)]
    .filter(Boolean)
    .join(' ');
}

/** Turns what a provider threw or sent into a failure that says what to do. */
export function explain(cause: unknown, model: string): AnswerError {
  const { statusCode = '', name = '' } = Object(cause) as { statusCode?: number; name?: string };
  const account = accountOf(cause);
  const [, code = providerError(cause).code, advice] =
    explanations.find(([sign]) => sign.test(`${statusCode} ${name} ${account}`)) ?? [];
  const message = `${model}: ${statusCode && `HTTP ${statusCode}: `}${account}`;
  return new AnswerError(code, advice ? `${message}\n${advice}` : message, { cause });
}
