import type { AccountId } from '../../data/session/account.ts';
import { blankDraft, type Draft } from './draft.ts';

/** In the tab's storage: two tabs write two markets, and nothing stays behind on a shared device. */
const KEY = 'hunch:market-draft';

interface Saved {
  /** A visitor's draft passes to whoever logs in. */
  owner: AccountId;
  draft: Draft;
}

/** Stands in for storage that is blocked or full, until the page is reloaded. */
let inMemory: Saved | null | undefined;

function read(): Saved | null {
  if (inMemory !== undefined) return inMemory;
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Saved | null;
  } catch {
    return null;
  }
}

export function loadDraft(owner: AccountId): Draft {
  const saved = read();
  // A visitor's draft passes to the first who logs in, and to nobody after.
  if (saved?.owner === null && owner !== null) saveDraft({ ...saved, owner });
  return { ...blankDraft(), ...(saved && (saved.owner ?? owner) === owner && saved.draft) };
}

export function saveDraft(saved: Saved | null): void {
  try {
    if (saved) sessionStorage.setItem(KEY, JSON.stringify(saved));
    else sessionStorage.removeItem(KEY);
    inMemory = undefined;
  } catch {
    inMemory = saved;
  }
}
