import { toolName } from '../../registry/tool.js';
import { failureEvent, type FailureCode } from '../failures.js';
import { isWireEvent, type SourceEvent } from '../wire/events.js';

export interface AdapterOptions {
  /** The name under which the model was given the tool. Calls of other tools are left out. */
  tool?: string | undefined;
  /** Gets the provider's own account of a failure. The reader gets a plain sentence. */
  onError?: ((cause: unknown) => void) | undefined;
}

const failureByStopReason: [RegExp, FailureCode][] = [
  [/^(length|max_tokens|max_output_tokens)$/, 'truncated'],
  [/^(refusal|content.filter)$/, 'blocked'],
  [/^model_context_window_exceeded$/, 'conversation_full'],
  [/^(error|incomplete)$/, 'failed'],
];

type CallKey = string | number | undefined;

/** What an adapter writes to. It holds the rules that all formats share. */
export class Output {
  readonly events: SourceEvent[] = [];
  ended = false;
  readonly #calls = new Map<CallKey, { id: string; streamed: boolean }>();
  #afterText = false;
  #separator = '';

  constructor(private readonly options: AdapterOptions) {}

  /** The next text starts a paragraph of its own. */
  paragraph(): void {
    if (this.#afterText) this.#separator = '\n\n';
  }

  text(delta: unknown): void {
    if (typeof delta === 'string' && delta) this.#push({ type: 'text', delta: this.#separator + delta });
  }

  /** `key` is how the format's later events refer to the call. */
  call(key: CallKey, name: string | undefined, id: string | undefined): void {
    if (name === (this.options.tool ?? toolName) && !this.#calls.has(key))
      this.#calls.set(key, { id: id ?? String(key), streamed: false });
  }

  input(key: CallKey, delta: unknown): void {
    const call = this.#calls.get(key);
    if (!call || typeof delta !== 'string' || !delta) return;
    call.streamed = true;
    this.#push({ type: 'tool_input', id: call.id, delta });
  }

  /** A call's finished input, which counts only if none came in pieces. */
  wholeInput(key: CallKey, input: unknown): void {
    if (this.#calls.get(key)?.streamed === false)
      this.input(key, typeof input === 'string' ? input : JSON.stringify(input));
  }

  /** A wire event that the back end sent inside the format, such as `data` or `reserve`. */
  custom(event: unknown): void {
    if (isWireEvent(event)) this.#push(event);
  }

  finish(reason?: string | null): void {
    const [, code] = failureByStopReason.find(([sign]) => sign.test(reason ?? '')) ?? [];
    if (code) this.#push(failureEvent(code));
    this.#push(reason ? { type: 'end', stop_reason: reason } : { type: 'end' });
  }

  fail(cause: unknown, code: FailureCode = 'failed'): void {
    if (this.ended) return;
    const { type, code: kind, status } = Object(cause) as Record<string, unknown>;
    const busy = status === 429 || /overloaded|rate.?limit/i.test([type, kind].join());
    this.#push(failureEvent(busy ? 'busy' : code));
    this.#push({ type: 'end' });
    this.options.onError?.(cause);
  }

  #push(event: SourceEvent): void {
    if (this.ended) return;
    this.ended = event.type === 'end';
    this.#afterText = event.type === 'text';
    this.#separator = '';
    this.events.push(event);
  }
}
