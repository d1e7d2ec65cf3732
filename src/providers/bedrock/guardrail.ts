import type {
  ApplyGuardrailResponse,
  ContentBlock,
  ConverseStreamOutput,
} from '@aws-sdk/client-bedrock-runtime';
import { toolName } from '../../../registry/names.js';
import type { ModelEvent } from '../../model/model.js';
import { HeldInput, mapTexts } from './held-input.js';
import type { BedrockMessage } from './history.js';

export type ApplyGuardrail = (text: string) => Promise<ApplyGuardrailResponse>;

/** A piece of text that one request takes in any region, cut at white space where it can be. */
const requestSized = /[^]{1,20000}(?:\s|$)|[^]{1,20000}/gu;

function actionsIn(assessment: unknown): unknown[] {
  if (typeof assessment !== 'object' || !assessment) return [];
  return Object.entries(assessment).flatMap(([key, value]) =>
    key === 'action' ? [value] : actionsIn(value),
  );
}

/** A guardrail "intervenes" both when it blocks and when it masks. Without proof of the second, it is the first. */
function onlyMasked(assessments: unknown): boolean {
  const actions = actionsIn(assessments);
  return actions.includes('ANONYMIZED') && !actions.includes('BLOCKED');
}

/**
 * Marks what the user wrote, so that the model's earlier answers are not judged and billed again as input. The
 * user's earlier messages stay marked, or what the guardrail masked in them would reach the model at the next turn.
 */
export function markForGuardrail({ role, content }: BedrockMessage): BedrockMessage {
  const mark = (block: ContentBlock, at: number): ContentBlock => {
    const { text, image } = block;
    // A document needs a plain text block beside it. This one names the file.
    if (text && !content[at + 1]?.document) return { guardContent: { text: { text } } };
    const { format, source } = image ?? {};
    return source?.bytes && (format === 'png' || format === 'jpeg')
      ? { guardContent: { image: { format, source: { bytes: source.bytes } } } }
      : block;
  };
  return { role, content: role === 'user' ? content.map(mark) : content };
}

class Blocked extends Error {}

/**
 * Stands between one model call and its reader. Converse gives a guardrail no tool input, so blocks are held here
 * until `ApplyGuardrail` has passed or masked them.
 */
export class Guard {
  #held: HeldInput | undefined;
  #calledTool = false;
  /** Converse has intervened. Its trace, which comes after the stop, tells how. */
  #intervened = false;
  #masked = false;

  constructor(private readonly apply: ApplyGuardrail) {}

  readTrace({ metadata }: ConverseStreamOutput): void {
    this.#masked ||= onlyMasked(metadata?.trace?.guardrail);
  }

  async *filter(events: AsyncIterable<ModelEvent>): AsyncGenerator<ModelEvent> {
    try {
      for await (const event of events) yield* this.#take(event);
      if (!this.#intervened) return yield* this.#release();
      if (!this.#masked) throw new Blocked();
      yield* this.#release();
      yield { type: 'stop', reason: this.#calledTool ? 'tool_use' : 'end_turn' };
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      if (error.message) yield { type: 'text', delta: error.message };
      yield { type: 'stop', reason: 'guardrail_intervened' };
    }
  }

  async *#take(event: ModelEvent): AsyncGenerator<ModelEvent> {
    if (event.type === 'stop' && event.reason === 'guardrail_intervened') this.#intervened = true;
    else if (event.type === 'tool_input' && this.#held) {
      const ready = this.#held.write(event.delta);
      yield ready ? { type: 'tool_input', delta: await this.#check(ready) } : { type: 'progress' };
    } else {
      if (event.type === 'tool_start' || event.type === 'stop' || (event.type === 'text' && event.delta))
        yield* this.#release();
      if (event.type === 'tool_start') {
        this.#calledTool = true;
        this.#held = event.name === toolName ? new HeldInput() : undefined;
      }
      yield event;
    }
  }

  async *#release(): AsyncGenerator<ModelEvent> {
    const rest = this.#held?.flush();
    if (rest) yield { type: 'tool_input', delta: await this.#check(rest) };
  }

  /** The texts go as one, a line each, so that a value is judged beside its label. */
  async #check(json: string): Promise<string> {
    const texts: string[] = [];
    mapTexts(json, (text) => (texts.push(text), text));
    const written = texts.join('\n');
    let allowed = '';
    for (const [piece] of written.matchAll(requestSized)) allowed += await this.#judge(piece);
    if (allowed === written) return json;

    const lines = allowed.split('\n');
    // A mask that took a line break leaves no safe way to tell which value is which.
    if (lines.length !== written.split('\n').length) throw new Blocked();
    let at = 0;
    return mapTexts(json, (text) => lines.slice(at, (at += text.split('\n').length)).join('\n'));
  }

  async #judge(text: string): Promise<string> {
    if (!text.trim()) return text;
    const { action, assessments, outputs = [] } = await this.apply(text);
    if (action === 'NONE') return text;
    const output = outputs.map((one) => one.text).join('');
    if (onlyMasked(assessments) && output) return output;
    // Only a blocked text is answered with the guardrail's own message.
    throw new Blocked(actionsIn(assessments).includes('BLOCKED') ? output : '');
  }
}
