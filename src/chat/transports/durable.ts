import { sleep } from '../../timing/backoff.js';
import { failureEvent } from '../../wire/failures.js';
import type { BodyOf } from '../../wire/operations.js';
import { currentVersion } from '../../wire/turn.js';
import { isTransient, newBackoff, type Endpoint } from '../endpoint.js';
import type { Conversation, PageTurn } from '../state/conversation.js';
import type { AnswerAddress, Transport } from './transport.js';

type Transcript = NonNullable<BodyOf<'chat'>['transcript']>;

/** Well under the server's default limit on a request. */
const maxTranscriptBytes = 90_000;
/** How long a message waits for the changes that were made before it, in milliseconds. */
const longestWait = 3000;

const addressOf = ({ conversation, turn, version }: AnswerAddress): BodyOf<'select_version'> => ({
  conversation: conversation.id!,
  turn: turn.index!,
  answer: version.id,
});

/** As many of the last of `turns` as fit in `maxBytes` of JSON. */
function transcriptOf(turns: readonly PageTurn[], maxBytes: number): Transcript {
  const bytesOf = (form: object): number => new Blob([JSON.stringify(form)]).size + 1;
  const reported: Transcript[number][] = [];
  for (const turn of turns.toReversed()) {
    const { id: answer, message, events = [], views, values, results } = currentVersion(turn);
    const { id, at, origin, scope, actions } = turn;
    const least = { id, at, origin, scope, message, answer, actions, events: [failureEvent('too_large')] };
    const whole = { ...least, events, views, values, results };
    const withoutData = { ...whole, events: events.filter(({ type }) => type !== 'data') };
    const fitting = [whole, withoutData, least].find(
      (form) => bytesOf(form) <= (form === whole ? maxBytes / 4 : maxBytes),
    );
    if (!fitting) break;
    maxBytes -= bytesOf(fitting);
    reported.unshift(fitting);
  }
  return reported;
}

/** If the server lacks turns that the page shows, or the end of the last, the message is sent again with those. */
async function sendMessage(
  endpoint: Endpoint,
  { id: conversation, turns }: Conversation,
  message: BodyOf<'chat'>,
  signal: AbortSignal,
): Promise<Response> {
  const sent = turns.filter(({ unsent }) => !unsent);
  const last = sent.at(-1);
  const place = { conversation, after: last?.id, after_length: last && currentVersion(last).length };
  const post = (transcript?: Transcript): Promise<Response> =>
    endpoint.post('chat', { ...message, ...place, transcript }, { signal });
  let response = await post();
  const { body } = response.status === 409 ? await endpoint.ask('read_conversation', { conversation }) : {};
  if (!body) return response;

  const kept = new Set(body.turns?.map(({ id }) => id));
  const firstLacking = Math.min(sent.findLastIndex(({ id }) => kept.has(id)) + 1, sent.length - 1);
  // The server's limit on a request may be lower than its default.
  for (let bytes = maxTranscriptBytes; bytes > 1000; bytes /= 3) {
    response = await post(transcriptOf(sent.slice(firstLacking), bytes));
    if (response.status !== 413) break;
  }
  return response;
}

/** For a server that keeps conversations. The page has a copy, and answers go on without it. */
export function durableTransport(endpoint: Endpoint): Transport {
  let changes: Promise<void> = Promise.resolve();
  /** A revised answer starts from the reader's inputs as the server has them. */
  let inputs: Promise<unknown> = changes;
  const change = <Op extends 'stop_answer' | 'select_version'>(
    op: Op,
    fields: BodyOf<Op>,
    signal: AbortSignal,
  ): void => {
    changes = changes.then(async () => {
      const backoff = newBackoff();
      while (isTransient((await endpoint.ask(op, fields)).status) && !signal.aborted)
        await endpoint.pause(backoff, signal);
    });
  };
  return {
    async send(conversation, message, signal) {
      await Promise.race([Promise.all([changes, inputs]), sleep(longestWait, signal)]);
      return sendMessage(endpoint, conversation, message, signal);
    },
    follow: (answer, after, signal) =>
      endpoint.post('follow_answer', { ...addressOf(answer), after }, { signal }),
    stop: (answer, signal) => change('stop_answer', answer, signal),
    select: (answer, signal) => change('select_version', addressOf(answer), signal),
    async saveInput(answer, input) {
      const saving = endpoint.ask('save_input', { ...addressOf(answer), ...input });
      inputs = inputs.then(() => saving);
      const { body } = await saving;
      return !!body && !body.missing;
    },
    rate: async (answer, rating, comment) =>
      !!(await endpoint.ask('rate_answer', { ...addressOf(answer), rating, comment })).body,
    async read({ id, durable, turns, revision }, before) {
      // A first message whose response was lost may have started a conversation.
      const request_id = id ? undefined : turns.findLast(({ unsent }) => unsent)?.current;
      if (id ? !durable : !request_id) return { status: 200 };
      await changes;
      const range = before === undefined ? { revision } : { before };
      return endpoint.ask('read_conversation', { conversation: id, request_id, ...range });
    },
    findTurn: () => undefined,
    list: () => endpoint.ask('list_conversations', {}),
    rename: ({ id }, title) => endpoint.ask('rename_conversation', { conversation: id!, title }),
    delete: ({ id }) => endpoint.ask('delete_conversation', { conversation: id! }),
  };
}
