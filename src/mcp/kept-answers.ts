import type { Identity } from '../server/http/operation.js';
import { Refusal } from '../server/http/refusal.js';
import type { Runtime } from '../server/runtime.js';
import { readJson, sha256 } from '../server/stores/json.js';
import type { McpAnswer, McpAnswerPart } from '../wire/tool-result.js';
import { ownerOf } from './tool-sets.js';

/** Claude passes on about 150,000 characters of a result. Escaping can double a part, which is cut between characters. */
const partPattern = /.{1,60000}/gsu;

interface KeptAnswer extends Omit<McpAnswer, 'data'> {
  /** The keys of the pieces of its rows' JSON. Answers with the same rows share them. */
  parts: string[];
}

export interface KeptAnswerHandle {
  id: string;
  /** Its rows are few enough to go in the result too. */
  isSmall: boolean;
}

const keyOf = async (id: unknown, user: Identity | undefined): Promise<string> =>
  `mcp-answer:${await sha256(JSON.stringify([ownerOf(user), id]))}`;

/** What a view fetches for itself: when its host drops a result's `_meta`, or the rows are too many for a result. */
export class KeptAnswers {
  constructor(private readonly runtime: Pick<Runtime, 'store' | 'limits' | 'setQuota'>) {}

  /** Resolves to nothing for an answer with no rows and no ticket, which a view has no need to fetch. */
  async keep(
    { data, ...answer }: McpAnswer,
    user: Identity | undefined,
  ): Promise<KeptAnswerHandle | undefined> {
    if (!answer.ticket && !Object.keys(data).length) return undefined;
    const { store, limits, setQuota } = this.runtime;
    const parts: string[] = [];
    for (const [text] of JSON.stringify(data).matchAll(partPattern)) {
      const key = `data-set:mcp:${await sha256(JSON.stringify([ownerOf(user), text]))}`;
      await setQuota.charge(ownerOf(user), key, text.length);
      await store.set(key, text, limits.conversationTtl);
      parts.push(key);
    }
    const id = crypto.randomUUID();
    const kept: KeptAnswer = { ...answer, parts };
    await store.set(await keyOf(id, user), JSON.stringify(kept), limits.conversationTtl);
    return { id, isSmall: parts.length === 1 };
  }

  /** One part of the user's own answer. `text` is absent if the rows are no longer kept. */
  async read(id: unknown, part: unknown, user: Identity | undefined): Promise<McpAnswerPart> {
    const { store } = this.runtime;
    const kept = await readJson<KeptAnswer>(store, await keyOf(id, user));
    const key = Number.isInteger(part) && kept?.parts[part as number];
    if (!kept || !key) throw new Refusal(404, 'failed');
    return { at: kept.at, ticket: kept.ticket, partCount: kept.parts.length, text: await store.get(key) };
  }
}
