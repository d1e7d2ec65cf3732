import {
  context,
  SpanKind,
  SpanStatusCode,
  trace,
  type Attributes,
  type Span,
  type Tracer,
} from '@opentelemetry/api';
import { AnswerError, type Model, type ToolCall, type Usage } from '../../model/model.js';

/** By the conventions, the count of input tokens includes those of the cache. */
export const usageAttributes = (usage: Usage): Attributes => ({
  'gen_ai.usage.input_tokens': usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens,
  'gen_ai.usage.output_tokens': usage.outputTokens,
  'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
  'gen_ai.usage.cache_write.input_tokens': usage.cacheWriteTokens,
});

/** An error's own text is left out, as it may quote the user. */
export function markFailed(span: Span, error: unknown): void {
  span.setAttribute('error.type', error instanceof AnswerError ? error.code : '_OTHER');
  span.setStatus({ code: SpanStatusCode.ERROR });
}

type Work<Result> = (span: Span) => Promise<Result>;

/** The spans of one turn, by OpenTelemetry's GenAI conventions. They hold no message, argument or result. */
export class TurnTrace {
  #turn: Span | undefined;

  constructor(
    private readonly model: Pick<Model, 'provider' | 'id'>,
    private readonly conversation: string,
    private readonly tracer: Tracer = trace.getTracer('genui-elements'),
  ) {}

  turn<Result>(work: Work<Result>): Promise<Result> {
    return this.#run('invoke_agent', undefined, this.#ofModel(), (span) => work((this.#turn = span)));
  }

  modelCall<Result>(maxTokens: number, work: Work<Result>): Promise<Result> {
    const attributes = {
      ...this.#ofModel(),
      'gen_ai.request.max_tokens': Number.isFinite(maxTokens) ? maxTokens : undefined,
    };
    return this.#run('chat', this.model.id, attributes, work);
  }

  tool<Result>({ id, name }: ToolCall, work: Work<Result>): Promise<Result> {
    const attributes = {
      'gen_ai.tool.name': name,
      'gen_ai.tool.call.id': id,
      'gen_ai.tool.type': 'function',
    };
    return this.#run('execute_tool', name, attributes, work);
  }

  #ofModel(): Attributes {
    return { 'gen_ai.provider.name': this.model.provider ?? 'custom', 'gen_ai.request.model': this.model.id };
  }

  #run<Result>(
    operation: string,
    subject: string | undefined,
    more: Attributes,
    work: Work<Result>,
  ): Promise<Result> {
    const attributes = {
      'gen_ai.operation.name': operation,
      'gen_ai.conversation.id': this.conversation,
      ...more,
    };
    return this.tracer.startActiveSpan(
      subject ? `${operation} ${subject}` : operation,
      { kind: operation === 'chat' ? SpanKind.CLIENT : SpanKind.INTERNAL, attributes },
      this.#turn ? trace.setSpan(context.active(), this.#turn) : context.active(),
      (span) => work(span).finally(() => span.end()),
    );
  }
}
