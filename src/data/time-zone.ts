/** The IANA name of the time zone that this code runs in. */
export const systemTimeZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Whether this engine knows `name`, such as `Europe/Berlin`. */
export function isTimeZone(name: unknown): name is string {
  try {
    return typeof name === 'string' && !!new Intl.DateTimeFormat('en', { timeZone: name });
  } catch {
    return false;
  }
}
