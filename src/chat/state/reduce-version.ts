import { randomId } from '../../actions/keys.js';
import { EventLog } from '../../wire/event-log.js';
import type { WireEvent } from '../../wire/events.js';
import { outcomeOf, settleVersion } from '../../wire/turn.js';
import { recordInput, type PageTurn, type PageVersion } from './conversation.js';
import type { VersionEvent } from './events.js';
import { pageSize, shownTurns, type ChatState } from './state.js';

export function endVersion(turn: PageTurn, version: PageVersion, events: WireEvent[]): void {
  Object.assign(version, { events, position: undefined }, outcomeOf(events));
  if (!version.unsent) settleVersion(turn, version);
}

function awaitAnswer(state: ChatState, turn: PageTurn, version: PageVersion, requestId?: string): void {
  const log = new EventLog();
  if (version.state === 'running') {
    // What was cached before a reload shows at once, and only the rest is fetched.
    if (version.partial) version.position = undefined;
    if (version.position) for (const event of version.events!) log.push(event);
    Object.assign(version, { events: log.events, partial: undefined });
  }
  state.arrivals.set(version, { turn, log, requestId, started: !requestId, stalled: false });
}

function addVersion(state: ChatState, turn: PageTurn, version: PageVersion): void {
  const { conversation } = state;
  if (!turn.unsent) {
    turn.versions = [...turn.versions.filter(({ unsent }) => !unsent), version];
    return;
  }
  const others = conversation.turns.filter((other) => other !== turn);
  const at = Math.max(Date.now(), (others.at(-1)?.at ?? 0) + 1);
  // The log is about to go to its end, so turns far above it can leave the page unseen.
  if (shownTurns(state).length >= 2 * pageSize) state.firstShown = undefined;
  conversation.turns = [...others, Object.assign(turn, { at, versions: [version], current: version.id })];
}

export function reduceVersion(state: ChatState, event: VersionEvent): void {
  const { conversation, arrivals } = state;
  const { turn, version } = event;
  const arrival = arrivals.get(version)!;
  const noteChange = (): void => {
    state.changeCount++;
    conversation.revision = undefined;
  };
  switch (event.type) {
    case 'answer_requested':
      state.conversationMissing = false;
      addVersion(state, turn, version);
      awaitAnswer(state, turn, version, version.id);
      return noteChange();
    case 'answer_followed':
      return awaitAnswer(state, turn, version);
    case 'answer_started': {
      const { start, isAlone } = event;
      const durable = start?.turn !== undefined;
      if (durable && start.id) {
        if (turn.current === version.id) turn.current = start.id;
        Object.assign(turn, { index: start.turn, scope: start.scope ?? turn.scope });
        version.id = start.id;
      }
      [arrival.started, turn.unsent, version.unsent] = [true, false, undefined];
      if (isAlone) {
        Object.assign(turn, { versions: [version], current: version.id, actions: {} });
        Object.assign(conversation, { key: randomId(), turns: [turn], title: undefined });
      }
      return void Object.assign(conversation, { id: start?.conversation ?? conversation.id, durable });
    }
    case 'answer_grew':
      if (event.event.type !== 'heartbeat') arrival.log.push(event.event);
      if (version.state === 'running') version.position = event.position;
      return;
    case 'answer_stalled':
      return void (arrival.stalled = true);
    case 'answer_ended':
      arrivals.delete(version);
      if (event.isNew) {
        endVersion(turn, version, arrival.log.events);
        noteChange();
      } else if (!event.isLost) Object.assign(version, { events: arrival.log.events, partial: undefined });
      return;
    case 'version_selected':
      Object.assign(turn, { current: version.id, versions: turn.versions.filter(({ unsent }) => !unsent) });
      return noteChange();
    case 'version_rated':
      version.rating = event.rating;
      return noteChange();
    case 'input_changed':
      recordInput(conversation, turn, version, event.input);
      return noteChange();
    case 'input_saved':
      return void (version.unsaved = undefined);
    case 'unsent_removed':
      if (turn.unsent) conversation.turns = conversation.turns.filter((other) => other !== turn);
      else turn.versions = turn.versions.filter((other) => other !== version);
  }
}
