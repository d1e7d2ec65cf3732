import { failureEvent } from '../../wire/failures.js';
import type { Conversation, PageTurn } from './conversation.js';
import type { ChatEvent, VersionEvent } from './events.js';
import { mergeTurns } from './merge.js';
import { endVersion, reduceVersion } from './reduce-version.js';
import { pageSize, shownTurns, type ChatState } from './state.js';

/** Ends each running answer that no server has and that is not arriving, as it will get no further. */
function endLostAnswers({ conversation, arrivals }: ChatState): void {
  for (const turn of conversation.turns) {
    for (const version of turn.versions.filter(({ state }) => state === 'running')) {
      if (!arrivals.has(version) && (turn.index === undefined || version.unsent))
        endVersion(turn, version, [...(version.events ?? []), failureEvent('disconnected'), { type: 'end' }]);
    }
  }
}

function open(state: ChatState, conversation: Conversation): void {
  const fresh = { firstShown: undefined, disconnected: false, refusals: [], awaitingUploads: false };
  Object.assign(state, fresh, {
    conversation,
    arrivals: new Map(),

    conversationMissing: false,
  });
  endLostAnswers(state);
}

function showEarlier(state: ChatState, fetched: PageTurn[]): void {
  const turns = state.conversation.turns.filter((turn) => !fetched.some(({ id }) => id === turn.id));
  turns.splice(turns.indexOf(state.firstShown!), 0, ...fetched);
  state.conversation.turns = turns;
  state.firstShown = turns[Math.max(0, turns.indexOf(state.firstShown!) - pageSize)];
}

function changesOf(state: ChatState, event: Exclude<ChatEvent, VersionEvent>): Partial<ChatState> | void {
  const { conversation, history, files } = state;
  switch (event.type) {
    case 'suspended':
      return { suspended: true, arrivals: new Map(), awaitingUploads: false };
    case 'resumed':
      open(state, conversation);
      return { suspended: false };
    case 'features_learned':
      return { features: event.features };
    case 'identified':
      return { owner: event.owner, obstacle: undefined, unconfirmedOwner: undefined };
    case 'not_identified':
      return { obstacle: event.obstacle, unconfirmedOwner: event.cachedOwner };
    case 'reader_left':
      return {
        owner: undefined,
        draft: '',
        files: [],
        refusals: [],
        history: history && { entries: [] },
        // Its id may be that of a link, which the next reader can use too.
        savedAnswer: state.savedAnswer && { id: state.savedAnswer.id, problem: 'signed-out' },
        cacheIncomplete: false,
      };
    case 'connection_changed':
      return { disconnected: !event.connected };
    case 'cache_overflowed':
      return { cacheIncomplete: true };
    case 'conversation_opened':
      return open(state, event.conversation);
    case 'conversation_renamed':
      event.conversation.title = event.title;
      for (const entry of history?.entries ?? [])
        if (entry.conversation.key === event.conversation.key) entry.title = event.title;
      return;
    case 'conversation_deleted': {
      const entries = history?.entries?.filter((entry) => entry.conversation.key !== event.conversation.key);
      return { history: history && { ...history, entries } };
    }
    case 'conversation_missed':
      return { conversationMissing: true };
    case 'answer_enlarged':
      return { enlarged: event.turn, savedAnswer: undefined };
    case 'saved_answer_changed':
      return { savedAnswer: event.savedAnswer };
    case 'decisions_changed':
      return { decisions: event.decisions };
    case 'turns_read': {
      const { conversation: id = conversation.id, revision, turns: remote = [] } = event.page;
      const turns = mergeTurns(conversation.turns, remote, (version) => state.arrivals.has(version));
      Object.assign(conversation, { id, durable: true, revision, turns });
      return endLostAnswers(state);
    }
    case 'earlier_turns_shown':
      return showEarlier(state, event.turns);
    case 'draft_changed':
      return { draft: event.draft };
    case 'message_returned':
      return {
        draft: [event.text, state.draft].filter(Boolean).join('\n\n'),
        files: [...event.files, ...files],
      };
    case 'file_added':
      return { files: [...files, event.file] };
    case 'file_changed':
      return void Object.assign(event.file, event.fields);
    case 'files_removed':
      return {
        files: files.filter((file) => !event.files.includes(file)),
        refusals: state.refusals.concat(event.refusal ?? []),
      };
    case 'refusals_dismissed':
      return { refusals: [] };
    case 'uploads_awaited':
      return { awaitingUploads: event.awaiting };
    case 'history_changed':
      return { history: event.history };
  }
}

/** Changes `state` in place, so that a turn and a version stay the same objects for whatever draws them. */
export function reduce(state: ChatState, event: ChatEvent): void {
  if ('version' in event) reduceVersion(state, event);
  else Object.assign(state, changesOf(state, event));
  if (event.type === 'answer_grew') return;
  const { turns } = state.conversation;
  const lastPage = Math.max(0, turns.length - pageSize);
  const first = turns.indexOf(state.firstShown!);
  state.firstShown = turns[first < 0 ? lastPage : Math.min(first, lastPage)];
  if (state.enlarged && !shownTurns(state).includes(state.enlarged)) state.enlarged = undefined;
}
