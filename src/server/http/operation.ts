/** Who is asking. It comes only from the app's `identify` function. */
export interface Identity {
  id: string;
}

export interface OperationContext<User extends Identity = Identity> {
  request: Request;
  /** Absent when the app has no `identify` function. */
  user: User | undefined;
  /** The conversation's id, for a tool, the run of an action, and the hooks of a turn. */
  conversation?: string | undefined;
  /** The chat's `context`, during a message. It comes from the browser, and proves nothing. */
  page?: Record<string, unknown> | undefined;
}

/**
 * One thing that the endpoint does, chosen by the `op` field of a POSTed JSON object. The handler has
 * already checked the origin and the size, and turns anything thrown into a plain sentence.
 */
export type Operation<User extends Identity = Identity> = (
  body: Record<string, unknown>,
  context: OperationContext<User>,
) => Promise<Response>;
