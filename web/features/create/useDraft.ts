import { useState } from 'react';
import type { AccountId } from '../../data/account.ts';
import { useAccountId } from '../../data/session.ts';
import { createStore, useStore } from '../../ui/store.ts';
import { blankDraft, type Draft, type Edit } from './draft.ts';

/** In the tab's storage: two tabs write two markets, and nothing stays behind on a shared device. */
const KEY = 'hunch:market-draft';

interface Kept {
  /** A visitor's draft passes to whoever logs in. */
  owner: AccountId;
  draft: Draft;
}

function read(): Kept | null {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Kept | null;
    return kept && { owner: kept.owner, draft: { ...blankDraft(), ...kept.draft } };
  } catch {
    return null;
  }
}

const store = createStore(read());

function keep(kept: Kept | null): void {
  store.set(kept);
  try {
    if (kept) sessionStorage.setItem(KEY, JSON.stringify(kept));
    else sessionStorage.removeItem(KEY);
  } catch {
    // With storage blocked, the draft lasts until the page is reloaded.
  }
}

export interface DraftState {
  draft: Draft;
  edit: Edit;
  discard: () => void;
}

export function useDraft(): DraftState {
  const owner = useAccountId();
  const [blank, setBlank] = useState(blankDraft);
  const own = (kept: Kept | null): Draft =>
    kept && (kept.owner ?? owner) === owner ? kept.draft : blank;
  return {
    draft: own(useStore(store)),
    edit: (change) => keep({ owner, draft: { ...own(store.get()), ...change } }),
    discard() {
      keep(null);
      setBlank(blankDraft());
    },
  };
}
