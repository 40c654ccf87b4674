// Each write is noted here before it is sent, and until its end has been shown. Nothing that was
// typed is kept, so no later page can send it again, and no password lies on the device.
import { stored } from '../util/storage.ts';
import type { FollowedRoute } from './subjects.ts';

export interface Write {
  /** Its `Idempotency-Key`. */
  key: string;
  route: FollowedRoute;
  /** Null for a write that needs no account, such as a login. */
  accountId: string | null;
  sentAt: number;
}

/** An entry for each write, so that two tabs never write over each other. */
const PREFIX = 'hunch:write:';

export function noteWrite(write: Write): void {
  stored.set(PREFIX + write.key, JSON.stringify(write));
}

export function forgetWrite({ key }: Write): void {
  stored.remove(PREFIX + key);
}

function read(name: string): Write[] {
  const write = stored.getJson(name) as Write | null;
  if (write && name === PREFIX + write.key) return [write];
  // It is damaged.
  stored.remove(name);
  return [];
}

/** Oldest first. */
export function notedWrites(): Write[] {
  return stored
    .keysUnder(PREFIX)
    .flatMap(read)
    .sort((a, b) => a.sentAt - b.sentAt);
}
