import { toolName } from '../../registry/names.js';
import { valueText } from '../data/value-text.js';
import type { ChatSettings } from '../server/conversations/options.js';
import type { AppSets } from '../server/data/data-sets.js';
import type { Identity } from '../server/http/operation.js';
import { Display } from '../server/present/display.js';
import type { WireEvent } from '../wire/events.js';
import type { Attachments } from '../wire/tool-result.js';

export interface Presented extends Attachments {
  /** For the model: what was shown, and which blocks degraded. */
  note: string;
}

/** Reads a whole `generateUI` input that another chat's model wrote, and loads the sets that it names. */
export async function present<User extends Identity>(
  input: object,
  sets: AppSets<User>,
  settings: ChatSettings<User>,
  signal: AbortSignal = new AbortController().signal,
): Promise<Presented> {
  const data = new Map<string, unknown>();
  const emit = (event: WireEvent): void => {
    if (event.type === 'data') data.set(event.name, { headers: event.headers, rows: event.rows });
  };
  const display = new Display({ emit }, sets, {}, settings);
  display.show({ type: 'tool_start', id: toolName, name: toolName });
  display.show({ type: 'tool_input', delta: valueText(input, false) });
  const note = await display.finish(toolName, signal);
  return { note, at: Date.now(), data: Object.fromEntries(data) as Attachments['data'] };
}
