/** The reader's day at `time`, as an ISO date. Nothing for a time that is not valid. */
export function localDay(time: Date): string | undefined {
  return new Date(+time - time.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 10);
}
