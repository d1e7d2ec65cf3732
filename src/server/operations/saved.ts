import { clip } from '../../../registry/clip.js';
import type { SavedAnswerInfo } from '../../wire/operations.js';
import { findVersion, isOwn, isToolSet, type Head } from '../conversations/records.js';
import type { Repository } from '../conversations/repository.js';
import type { Identity, OperationContext, Operations } from '../http/operation.js';
import { ownerOf } from '../http/owner.js';
import { malformed, Refusal } from '../http/refusal.js';
import { inTime } from '../http/time-limit.js';
import type { Runtime } from '../runtime.js';
import type { SavedAnswers, SavedEntry } from '../saved/saved-answers.js';
import { contentOf, openSaved } from '../saved/saved-snapshot.js';
import { sha256 } from '../stores/json.js';
import type { ChatOptions } from './chat-options.js';
import { withUserMark } from './marked-reply.js';

const maxTitleLength = 80;
const missing = { missing: true } as const;

const infoOf = ({ title, link, holdsRows }: SavedEntry, own: boolean): SavedAnswerInfo => ({
  title,
  own,
  shared: !!link,
  link: own ? link : undefined,
  shares_rows: holdsRows,
});

/** The operations by which a reader saves an answer, shares it, and opens it again. */
export function createSavedOperations<User extends Identity>(
  { sharing }: ChatOptions<User>,
  runtime: Runtime<User>,
  repository: Repository,
  saved: SavedAnswers,
): Operations<'save_answer' | 'read_saved_answer' | 'change_saved_answer' | 'delete_saved_answer', User> {
  async function mayView(owner: string, context: OperationContext<User>): Promise<boolean> {
    if (typeof sharing !== 'function') return !!sharing;
    return inTime('sharing()', sharing({ id: owner.slice('user:'.length) }, context), runtime.limits);
  }

  /** A revision takes in the blocks that an action had put in the earlier answer, so those reach viewers too. */
  async function followsActionResult(head: Head, index: number): Promise<boolean> {
    for await (const { versions } of repository.turns(head, 0, index))
      if (versions.some(({ results }) => results?.length)) return true;
    return false;
  }

  return {
    save_answer: withUserMark<'save_answer', User>(async (body, context) => {
      const owner = ownerOf(context);
      const head = await repository.head(body.conversation);
      const turn = isOwn(head, context) ? await repository.turn(head.id, body.turn) : undefined;
      const version = findVersion(turn, body.answer);
      if (!version) return missing;
      if (!owner || version.state === 'running') throw malformed();
      await runtime.rates.admit('replaysPerMinute', context);

      // A set counts as the app's unless it is known not to be, so that its rows never reach a viewer by mistake.
      const appSets = await runtime.catalog(context);
      const goesAlong = (name: string): boolean =>
        !!version.suppliedSets?.includes(name) ||
        (isToolSet(head!.setCounts, name) && !appSets.isAppSet(name));
      const content = await contentOf(turn!, version, goesAlong, runtime);
      // Such a file stays with its conversation, so the saved answer would lose its figures.
      if (content.snapshot.events.some((event) => event.type === 'data' && event.remote))
        throw new Refusal(422, 'too_large');
      const id = `saved_${(await sha256(JSON.stringify([owner, head!.id, version.id]))).slice(0, 32)}`;
      const title = clip(body.title, maxTitleLength) || clip(version.message, maxTitleLength) || head!.title;
      const holds = (type: string): boolean => content.snapshot.events.some((event) => event.type === type);
      const holdsRows = holds('data') || (holds('revise') && (await followsActionResult(head!, body.turn)));
      await saved.add(owner, { id, title, key: body.key ?? '', holdsRows }, content);
      return { id };
    }),

    read_saved_answer: withUserMark<'read_saved_answer', User>(async ({ id }, context) => {
      const found = await saved.find(id, ownerOf(context));
      const own = found?.owner === ownerOf(context);
      if (!found || !(own || (await mayView(found.owner, context)))) return missing;
      await runtime.rates.admit('replaysPerMinute', context);
      const content = await saved.content(found.entry);
      if (!content) return missing;
      const snapshot = await openSaved(content, own, await runtime.catalog(context), runtime);
      return { ...infoOf(found.entry, own), snapshot };
    }),

    change_saved_answer: withUserMark<'change_saved_answer', User>(
      async ({ id, title = '', shared }, context) => {
        if (shared && !sharing) throw new Refusal(403, 'forbidden');
        const owner = ownerOf(context);
        const found = await saved.find(id, owner);
        const change = { title: clip(title, maxTitleLength), shared };
        const entry = found && found.owner === owner && (await saved.change(owner, found.entry.id, change));
        return entry ? infoOf(entry, true) : missing;
      },
    ),

    delete_saved_answer: withUserMark<'delete_saved_answer', User>(async ({ id }, context) => {
      const found = await saved.find(id, ownerOf(context));
      if (found && found.owner === ownerOf(context)) await saved.erase(found.owner, found.entry.id);
    }),
  };
}
