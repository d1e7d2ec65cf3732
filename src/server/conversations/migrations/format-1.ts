import { toolName } from '../../../../registry/names.js';
import { outcomeOf } from '../../../wire/turn.js';
import type { StoredMessage } from '../../agent/with-files.js';
import { readJson } from '../../stores/json.js';
import type { Store } from '../../stores/store.js';
import { keyOf, type StoredEvent, type StoredTurn } from '../records.js';

/** A conversation of format 1: one value that holds the model's history alone. */
export interface Format1 {
  owner: string | null;
  turns: {
    answerId: string;
    messageId?: string;
    notes: string[];
    messages: StoredMessage[];
    sets: Record<string, string>;
  }[];
  notes: string[];
}

export const format1Key = (id: string): string => `conversation:${id}`;

export const readFormat1 = (store: Pick<Store, 'get'>, id: string): Promise<Format1 | undefined> =>
  readJson(store, format1Key(id));

/** What the reader was shown of `messages`. */
function eventsOf(messages: StoredMessage[]): StoredEvent[] {
  const parts = messages.flatMap(({ role, parts }) => (role === 'assistant' ? parts : []));
  return parts.flatMap((part, at): StoredEvent[] => {
    if (part.type === 'text') return [{ type: 'text', delta: at ? `\n\n${part.text}` : part.text }];
    const shown = part.type === 'tool_call' && part.name === toolName;
    return shown ? [{ type: 'tool_input', id: part.id, delta: JSON.stringify(part.input) }] : [];
  });
}

/** Its turns in today's format, and the old and new key of each data set. A turn that was blocked left no text. */
export function upgrade(id: string, { turns }: Format1): { turns: StoredTurn[]; sets: Map<string, string> } {
  const sets = new Map(turns.flatMap((turn) => Object.entries(turn.sets)));
  const upgraded = turns
    .filter(({ messages }) => messages.length)
    .map(({ answerId, messageId = answerId, notes, messages, sets: own }, index): StoredTurn => {
      const shown = eventsOf(messages);
      const named = [...sets.keys()].filter((name) => JSON.stringify(shown).includes(name));
      const events: StoredEvent[] = [
        { type: 'start', id: answerId, conversation: id, turn: index },
        ...named.map((name) => ({ type: 'data', name, key: keyOf.dataSet(id, name) }) as const),
        ...shown,
        { type: 'end' },
      ];
      const message = messages[0]!.parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
      const parts = Object.keys(own).map((name) => keyOf.dataSet(id, name));
      const version = { id: answerId, message, ...outcomeOf(events), events, messages, parts };
      return {
        id: messageId,
        at: Date.now(),
        index,
        scope: answerId,
        versions: [version],
        current: answerId,
        actions: {},
        notes,
      };
    });
  return { turns: upgraded, sets };
}
