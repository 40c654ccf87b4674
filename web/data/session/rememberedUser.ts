// Whose data this device holds. It lies in localStorage, which every tab reads and changes at once.
import type { UserView } from '#shared/views';
import { forgetKeptOrder } from '../keptOrder.ts';
import { wipeSavedScreens } from '../offline/savedScreens.ts';
import { CACHE_VERSION, DATABASE_NAME } from '../offline/version.ts';
import { stored } from '../util/storage.ts';
import type { AccountId } from './account.ts';
import { leavePush } from './pushOwner.ts';

const KEY = 'hunch:user';

interface Remembered {
  version: string;
  user: UserView | null;
}

const remembered = (): Remembered | null => stored.getJson(KEY) as Remembered | null;

export const rememberedAccountId = (): AccountId => remembered()?.user?.id ?? null;

/** Null for a visitor, and undefined on a device that has stored nothing. */
export function rememberedUser(): UserView | null | undefined {
  const last = remembered();
  return last?.version === CACHE_VERSION ? last.user : undefined;
}

/** Not through Dexie: the browser carries out this one request even if the tab closes next. */
function deleteDatabase(): void {
  try {
    indexedDB.deleteDatabase(DATABASE_NAME);
  } catch {
    // Where there is no database, there is nothing to delete.
  }
}

/** Unfinished transfers. They outlast a session that ends by itself, but not signing out. */
export const PAYMENTS_PREFIX = 'hunch:payment:';

export function forgetPayments(): void {
  stored.keysUnder(PAYMENTS_PREFIX).forEach(stored.remove);
}

/** An account that leaves takes everything with it: even the public markets tell what it held. */
export function rememberUser(user: UserView | null): void {
  const before = rememberedAccountId();
  // For a visitor too: another tab may have saved one just before it heard of the sign-out.
  if (before !== user?.id) wipeSavedScreens();
  if (before !== null && before !== user?.id) {
    // First, in case the storage is too full to take what follows.
    stored.remove(KEY);
    forgetKeptOrder();
    deleteDatabase();
    void leavePush();
  }
  stored.set(KEY, JSON.stringify({ version: CACHE_VERSION, user } satisfies Remembered));
}
