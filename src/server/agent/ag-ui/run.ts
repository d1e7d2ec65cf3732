import type { BaseEvent, HttpAgent, Interrupt, Message, RunAgentInput } from '@ag-ui/client';
import { toolName } from '../../../../registry/names.js';
import { AgUiDecoder, type AgentEvent } from '../../../adapters/ag-ui.js';
import { providerError } from '../../../adapters/decoder.js';
import type { ModelEvent } from '../../../model/model.js';

/** Keeps the client from writing a failure to the console. It goes to `onError` instead. */
const unlogged: object = { stopPropagation: true };

/** One request to an AG-UI agent, and what it gave. */
export class AgUiRun {
  interrupts: Interrupt[] = [];
  /** The agent has taken the request. */
  acknowledged = false;
  /** The ids of the calls for which the agent has given a result. */
  readonly answered = new Set<string>();
  readonly #known: Set<string>;
  #client: HttpAgent | undefined;

  constructor(
    private readonly endpoint: { url: string; headers: Record<string, string> },
    private readonly input: RunAgentInput,
  ) {
    this.#known = new Set(input.messages.map(({ id }) => id));
  }

  /** The messages that the agent has added to the thread so far. */
  get added(): Message[] {
    return this.#newIn(this.#client?.messages ?? []);
  }

  async *events(signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const decoder = new AgUiDecoder(toolName);
    try {
      for await (const event of await this.#request(signal)) {
        if (event instanceof Error) throw event;
        this.acknowledged = true;
        yield* decoder.decode(this.#take(event as AgentEvent));
        yield { type: 'progress' };
      }
    } catch (error) {
      throw signal.aborted ? error : providerError(error, this.acknowledged ? 'disconnected' : 'unavailable');
    }
  }

  /** Notes what is ours to handle, and gives the rest. */
  #take(event: AgentEvent): AgentEvent {
    const { type, toolCallId, messages, outcome } = event;
    if (type === 'TOOL_CALL_RESULT') this.answered.add(toolCallId!);
    if (messages) return { ...event, messages: this.#newIn(messages as Message[]) };
    if (typeof outcome !== 'object' || outcome.type !== 'interrupt') return event;
    this.interrupts = outcome.interrupts as Interrupt[];
    return { ...event, outcome: 'success' };
  }

  /** A snapshot holds the whole thread, perhaps under other ids. */
  #newIn(messages: Message[]): Message[] {
    const afterUser = messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1);
    return afterUser.filter(({ id }) => !this.#known.has(id));
  }

  async #request(signal: AbortSignal): Promise<AsyncIterable<BaseEvent | Error>> {
    const { HttpAgent } = await import('@ag-ui/client');
    // The client copies the messages that it holds at each event, so the thread goes only in the request.
    const body = JSON.stringify(this.input);
    const client = new HttpAgent({
      ...this.endpoint,
      fetch: (url, init) => fetch(url, { ...init, body, signal }),
    });
    this.#client = client;
    const { readable, writable } = new TransformStream<BaseEvent | Error, BaseEvent | Error>();
    const writer = writable.getWriter();
    // A write fails once nobody reads any more. A failure goes in line, behind the events that came before it.
    const send = (item: BaseEvent | Error): void => void writer.write(item).catch(() => {});
    client
      .runAgent(
        {},
        { onEvent: ({ event }) => send(event), onRunFailed: ({ error }) => (send(error), unlogged) },
      )
      .catch(send)
      .then(() => writer.close())
      .catch(() => {});
    return readable as unknown as AsyncIterable<BaseEvent | Error>;
  }
}
