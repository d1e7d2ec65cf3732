import type { ModelEvent } from '../model/model.js';
import { defineAdapter, type Adapter } from './adapter.js';
import { Calls, providerError, textEvents, wireEvents, type Decoder } from './decoder.js';

interface AgentMessage {
  role: string;
  content?: unknown;
  toolCalls?: { id: string; function?: { name?: string; arguments?: string } }[];
}

export interface AgentEvent {
  type: string;
  /** Absent from the events of the agent that was asked. */
  subagentRunId?: string;
  messageId?: string;
  role?: string;
  delta?: string;
  toolCallId?: string;
  toolCallName?: string;
  name?: string;
  value?: unknown;
  runId?: string;
  outcome?: string | { type: string; interrupts?: { message?: string }[] };
  messages?: AgentMessage[];
}

interface TextMessage {
  id: string | undefined;
  shown: boolean;
  unsent: string;
  ended: boolean;
}

const paragraph = { type: 'paragraph' } as const;

export class AgUiDecoder implements Decoder<AgentEvent> {
  readonly #calls = new Calls();
  /** Agents may write at the same time. The first message streams, and the others wait for its end. */
  readonly #queue: TextMessage[] = [];
  /** Only the first chunk of a message or a call has to carry its id, so each agent's latest is kept. */
  readonly #latest = new Map<string | undefined, { message?: TextMessage; call?: string | undefined }>();
  #snapshot: AgentMessage[] = [];
  #hasStreamed = false;

  constructor(private readonly tool: string) {}

  *decode(event: AgentEvent): Generator<ModelEvent> {
    const latest = this.#latest.get(event.subagentRunId) ?? {};
    this.#latest.set(event.subagentRunId, latest);
    switch (event.type) {
      case 'RUN_STARTED':
        return yield* wireEvents({ type: 'start', id: event.runId });
      case 'MESSAGES_SNAPSHOT':
        this.#snapshot = event.messages ?? [];
        return;
      case 'TEXT_MESSAGE_START':
      case 'TEXT_MESSAGE_CONTENT':
      case 'TEXT_MESSAGE_CHUNK': {
        const { messageId: id = latest.message?.id, role, delta } = event;
        let message = this.#queue.find((one) => one.id === id && !one.ended);
        if (!message) {
          // A message in chunks has no end event.
          if (latest.message && event.type.endsWith('CHUNK')) latest.message.ended = true;
          message = { id, shown: (role ?? 'assistant') === 'assistant', unsent: '', ended: false };
          this.#queue.push(message);
        }
        latest.message = message;
        if (message.shown) message.unsent += delta ?? '';
        return yield* this.#flush();
      }
      case 'TEXT_MESSAGE_END':
      case 'SUBAGENT_FINISHED':
      case 'SUBAGENT_ERROR':
        for (const message of this.#queue)
          message.ended ||= message.id === (event.messageId ?? latest.message?.id);
        return yield* this.#flush();
      case 'TOOL_CALL_START':
      case 'TOOL_CALL_ARGS':
      case 'TOOL_CALL_CHUNK':
        latest.call = event.toolCallId ?? latest.call;
        if (event.toolCallName === this.tool && !this.#calls.has(latest.call ?? ''))
          yield* this.#beforeBlocks();
        yield* this.#calls.start(latest.call ?? '', event.toolCallName);
        return yield* this.#calls.input(latest.call, event.delta);
      case 'CUSTOM':
        if (event.name !== 'genui') return;
        if (/^(block|reserve)$/.test(Object(event.value).type)) yield* this.#beforeBlocks();
        return yield* wireEvents(event.value);
      case 'RUN_FINISHED':
      case 'RUN_ERROR': {
        for (const message of this.#queue) message.ended = true;
        yield* this.#flush();
        if (event.type === 'RUN_ERROR') throw providerError(event);
        if (!this.#hasStreamed) yield* this.#readSnapshot();
        const { type = 'success', interrupts = [] } =
          typeof event.outcome === 'string' ? { type: event.outcome } : (event.outcome ?? {});
        for (const { message } of interrupts) yield* [...textEvents(message), paragraph];
        yield { type: 'stop', reason: type };
      }
    }
  }

  /** Some agents send their answer only in the list of all messages. It is what follows the user's last one. */
  *#readSnapshot(): Generator<ModelEvent> {
    const messages = this.#snapshot.slice(this.#snapshot.findLastIndex(({ role }) => role === 'user') + 1);
    for (const { content, toolCalls } of messages.filter(({ role }) => role === 'assistant')) {
      yield* [...textEvents(content), paragraph];
      for (const { id, function: called } of toolCalls ?? [])
        yield* [...this.#calls.start(id, called?.name), ...this.#calls.wholeInput(id, called?.arguments)];
    }
  }

  /** Text that is waiting came before these blocks, so it waits no longer. */
  *#beforeBlocks(): Generator<ModelEvent> {
    this.#hasStreamed = true;
    for (const message of this.#queue) {
      yield* [paragraph, ...textEvents(message.unsent)];
      message.unsent = '';
    }
  }

  *#flush(): Generator<ModelEvent> {
    for (let message; (message = this.#queue[0]); this.#queue.shift()) {
      this.#hasStreamed ||= !!message.unsent;
      yield* textEvents(message.unsent);
      message.unsent = '';
      if (!message.ended) return;
      yield paragraph;
    }
  }
}

/** Reads one AG-UI run. A `CUSTOM` event named `genui` carries one wire event. */
export const fromAgUi: Adapter = /* @__PURE__ */ defineAdapter((tool) => new AgUiDecoder(tool));
