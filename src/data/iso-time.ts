/** An ISO month, day or time. Its groups are the date, the time of day and the offset from UTC. */
export const isoTime =
  /^(\d{4}-\d\d(?:-\d\d)?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;
