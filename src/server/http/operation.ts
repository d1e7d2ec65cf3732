import type { BodyOf, OperationName } from '../../wire/operations.js';

/** Who is asking. It comes only from the app's `identify` function. */
export interface Identity {
  id: string;
}

export interface OperationContext<User extends Identity = Identity> {
  request: Request;
  /** Absent when the app has no `identify` function. */
  user: User | undefined;
  /** The browser's random id. */
  visitor?: string | undefined;
  /** The conversation's id, for a tool, the run of an action, and the hooks of a turn. */
  conversation?: string | undefined;
  /** The chat's `context`, during a message. It comes from the browser, and proves nothing. */
  page?: Record<string, unknown> | undefined;
  /** The reader's IANA time zone and the page's language, during a message. */
  timeZone?: string | undefined;
  locale?: string | undefined;
}

/** The handler has already checked the origin, the user and the body, and turns anything thrown into a refusal. */
export type Operation<Name extends OperationName, User extends Identity = Identity> = (
  body: BodyOf<Name>,
  context: OperationContext<User>,
) => Promise<Response>;

export type Operations<Names extends OperationName, User extends Identity = Identity> = {
  [Name in Names]: Operation<Name, User>;
};
