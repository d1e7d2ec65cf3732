import type { DataRequest } from '../../data/query/request.js';
import { isTimeZone } from '../../data/time-zone.js';
import type { BodyOf } from '../../wire/operations.js';
import { ConversationSets } from '../conversations/conversation-sets.js';
import { isOwn } from '../conversations/records.js';
import type { Repository } from '../conversations/repository.js';
import { addFileSets } from '../data/uploads/file-sets.js';
import type { Identity, Operation } from '../http/operation.js';
import { malformed } from '../http/refusal.js';
import type { Runtime } from '../runtime.js';

/** The requests in a `query` body, and the zone in which they are meant. */
export function readQueryBody({ queries, time_zone }: BodyOf<'query'>): {
  requests: DataRequest[];
  timeZone: string;
} {
  // In any other zone, the days would be wrong without a sign.
  if (!isTimeZone(time_zone)) throw malformed();
  const requests = queries.map(({ set, query, tool, params }): DataRequest => {
    if (set !== undefined) return { set, query };
    if (tool !== undefined) return { tool, params };
    throw malformed();
  });
  return { requests, timeZone: time_zone };
}

/** The `query` operation. The app's sets are those of this request's user, and a conversation's are its owner's alone. */
export function createQueryOperation<User extends Identity>(
  runtime: Runtime<User>,
  repository: Repository,
): Operation<'query', User> {
  return async (body, requester) => {
    const { requests, timeZone } = readQueryBody(body);
    const context = { ...requester, timeZone };
    let catalog = await runtime.catalog(context);
    const { conversation } = body;
    if (conversation && requests.some((request) => 'set' in request && !catalog.has(request.set))) {
      const head = await repository.head(conversation);
      // It is only read, so it belongs to no answer.
      const address = { conversation, index: 0, answer: '' };
      if (isOwn(head, context)) {
        catalog = catalog.withStorage(new ConversationSets(address, head.setCounts, repository, runtime));
        addFileSets(catalog, head.fileSets, runtime);
      }
    }
    return Response.json(
      await runtime.dataRequests.answer(requests, catalog, { ...context, signal: context.request.signal }),
    );
  };
}
