/** The standard spelling of a zone such as `europe/lisbon`, or nothing if there is no such zone. */
export function findTimeZone(name: string): string | undefined {
  // Intl also takes EST, IST and the like, which mean different things to different people.
  if (!/^(utc|gmt|[a-z]+\/[\w/+-]+)$/i.test(name)) return undefined;
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
