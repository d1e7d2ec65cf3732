import type { ChatClient } from '../../../src/chat/client.js';
import type { PageTurn } from '../../../src/chat/state/conversation.js';
import type { ChatEvent } from '../../../src/chat/state/events.js';
import { shownTurns } from '../../../src/chat/state/state.js';
import { currentVersion, longestLiveReport, maxLiveReports } from '../../../src/wire/turn.js';
import type { ConnectedElement } from '../../stream/connected-element.js';
import type { GenuiStream } from '../../stream/stream.js';
import { focusIn } from '../text-form.js';
import type { TurnButton } from '../turn/app-buttons.js';
import type { TurnContext } from '../turn/turn-host.js';
import type { GenuiTurn } from '../turn/turn.js';
import { chatReply } from './reply.js';
import { laidOut, type Scroller } from './scroller.js';

/** Turns sit in groups, as the browser walks all of an element's children whenever one is added. */
const groupSize = 10;
const none: readonly TurnButton[] = [];

/** Draws a client's turns in the chat's light DOM. */
export class Transcript implements TurnContext {
  streamSettings: Partial<GenuiStream> = {};
  turnButtons: readonly TurnButton[] = none;
  readonly #elements = new Map<PageTurn, GenuiTurn>();
  readonly #groups: HTMLElement[] = [];
  #settings: unknown[] = [];
  #enlarged: GenuiTurn | undefined;

  constructor(
    readonly host: ConnectedElement & { turnButtons: readonly TurnButton[] | undefined },
    readonly client: ChatClient,
    readonly links: Set<string>,
    readonly focusInput: () => void,
  ) {}

  /** Draws what `event` has changed, and moves the log as the reader would expect. */
  update(event: ChatEvent, scroller: Scroller | undefined): void {
    const draw = (): Promise<void> => (this.#draw(), this.committed());
    const lastDrawn = (): unknown => this.#groups.at(-1)?.lastElementChild;
    switch (event.type) {
      case 'draft_changed':
        return;
      case 'answer_grew':
        this.elementOf(event.turn)?.push(event.version, event.event, event.cause);
        // It tells what became of a call that is shown in the turn before.
        return event.event.type === 'approval' ? this.#draw() : undefined;
      case 'answer_enlarged': {
        // The log changes its width, and the turn loses its answer or gets it back.
        const [before, now] = [this.#enlarged, this.elementOf(event.turn)];
        const anchor = now ?? before;
        this.#enlarged = now;
        if (!anchor?.isConnected || (now && before?.isConnected)) return this.#draw();
        if (!now) void focusIn(anchor, '.enlarge', { preventScroll: true });
        return void scroller!.hold(anchor, 'top', draw);
      }
      case 'earlier_turns_shown':
        return void scroller!.hold(this.#groups[0]!.firstElementChild!, 'top', draw);
      case 'version_selected':
        // The buttons that step between versions are at the turn's bottom, and stay under the pointer.
        return void scroller!.hold(this.elementOf(event.turn)!, 'bottom', draw);
      case 'answer_requested': {
        this.#draw();
        const element = this.elementOf(event.turn)!;
        const arrival = element.answers.committed().then(() => !element.answers.isClipped);
        return void scroller?.follow(arrival, element);
      }
    }
    const before = lastDrawn();
    const follows =
      !before || event.type === 'conversation_opened' || (event.type === 'turns_read' && !scroller?.isBehind);
    this.#draw();
    if (follows && lastDrawn() !== before) void scroller?.follow(this.committed());
  }

  elementOf(turn: PageTurn | undefined): GenuiTurn | undefined {
    return this.#elements.get(turn!);
  }

  /** Resolves when the answers of `turns`, by default of all, have committed. */
  async committed(turns = [...this.#elements.keys()]): Promise<void> {
    await Promise.all(turns.map((turn) => this.elementOf(turn)?.answers.committed()));
  }

  /** Resolves when the answer that `asking` is for has committed. */
  async answered(asking: Promise<PageTurn | undefined>): Promise<void> {
    await this.elementOf(await asking)?.answers.committed();
  }

  flushInput(): void {
    for (const { answers } of this.#elements.values()) answers.flushInput();
  }

  /** What the latest live answers before `asked` show. Only the page knows that, as it has the reader's inputs. */
  liveReports(asked: PageTurn): { message: string; shows: string }[] | undefined {
    const reports = shownTurns(this.client.state)
      .map((turn) => ({ turn, live: this.elementOf(turn)?.answers.streams[0]?.life?.answer.live }))
      .filter(({ turn, live }) => live && turn.at < asked.at)
      .slice(-maxLiveReports)
      .map(({ turn, live }) => ({
        message: currentVersion(turn).message.slice(0, 80),
        shows: live!.summarize().slice(0, longestLiveReport),
      }))
      .filter(({ shows }) => shows);
    return reports.length ? reports : undefined;
  }

  /** Hands the streams the `reply` action, and those of the chat's settings that they do not inherit as context. */
  configure(): void {
    const { registry, data, report, timeout, layout, actions, turnButtons = none } = this.host;
    if (turnButtons !== this.turnButtons)
      for (const element of this.#elements.values()) element.requestUpdate();
    this.turnButtons = turnButtons;
    const settings = [registry, data, report, timeout, layout, actions];
    if (this.#settings.length && settings.every((setting, at) => setting === this.#settings[at])) return;
    this.#settings = settings;
    const reply = chatReply(this.host, this.client);
    this.streamSettings = { registry, data, report, timeout, layout, actions: { reply, ...actions } };
    for (const { answers } of this.#elements.values())
      for (const stream of answers.streams) Object.assign(stream, this.streamSettings);
  }

  #draw(): void {
    const turns = shownTurns(this.client.state);
    const wanted = new Set(turns);
    for (const [turn, element] of this.#elements) {
      if (wanted.has(turn)) continue;
      element.answers.place();
      element.remove();
      this.#elements.delete(turn);
    }
    let previous: GenuiTurn | undefined;
    for (const turn of turns) {
      const element =
        this.#elements.get(turn) ??
        Object.assign(document.createElement('genui-turn'), { context: this, turn });
      this.#elements.set(turn, element);
      if (!element.parentElement || this.#before(element) !== previous) this.#insert(element, previous);
      element.refresh();
      previous = element;
    }
    for (const group of this.#groups.filter((group) => !group.firstChild)) {
      group.remove();
      this.#groups.splice(this.#groups.indexOf(group), 1);
    }
  }

  #before({ previousElementSibling, parentElement }: GenuiTurn): Element | undefined {
    const earlier = this.#groups.slice(0, this.#groups.indexOf(parentElement!));
    const previousGroup = earlier.findLast((group) => group.lastElementChild);
    return previousElementSibling ?? previousGroup?.lastElementChild ?? undefined;
  }

  #insert(element: GenuiTurn, previous: GenuiTurn | undefined): void {
    const group = previous?.parentElement;
    if (group && (previous.nextElementSibling || group.childElementCount < groupSize))
      return previous.after(element);
    const added = document.createElement('div');
    this.#groups.splice(group ? this.#groups.indexOf(group) + 1 : 0, 0, added);
    if (group) group.after(added);
    else this.host.prepend(added);
    added.append(element);
    if (group) void this.#markFull(group);
  }

  /** A full group is skipped while it is out of view, at the height that it had. So it must be laid out first. */
  async #markFull(group: HTMLElement): Promise<void> {
    await this.committed(Array.from(group.children, (element) => (element as GenuiTurn).turn));
    await laidOut();
    group.toggleAttribute('data-full', true);
  }
}
