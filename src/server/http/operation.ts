/** Who is asking. It comes only from the app's `identify` function. */
export interface Identity {
  id: string;
}

export interface OperationContext<User extends Identity = Identity> {
  request: Request;
  /** Absent when the app has no `identify` function. */
  user: User | undefined;
}

/**
 * One thing that the endpoint does, chosen by the `op` field of a POSTed JSON object. The handler has
 * already checked the origin and the size, and turns anything thrown into a plain sentence.
 */
export type Operation<User extends Identity = Identity> = (
  body: Record<string, unknown>,
  context: OperationContext<User>,
) => Promise<Response>;
