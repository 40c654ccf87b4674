// None of these is stored for offline reading: an old verdict must not pass for a current one.
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils';
import type { UseQueryResult } from '@tanstack/react-query';
import { checkProof, type Owner, type ProofVerdict, type Sha256 } from '#shared/custody/sum-tree';
import type { ReserveProofView, ReserveRootView, ReserveBreakdownView } from '#shared/views';
import { api } from '../api/client.ts';
import { definePagedQuery, defineQuery } from '../cache/defineQuery.ts';
import { useData } from '../cache/useData.ts';

const POLL_MS = 15_000;
const ROOTS_PER_PAGE = 5;

export interface OwnCheck {
  verdict: ProofVerdict;
  owner: Owner;
  root: ReserveRootView | undefined;
  pieces: ReserveProofView['pieces'];
  formerEmail: string | undefined;
}

export interface Reserves extends ReserveBreakdownView {
  /** By USDC's issuer. The money is then there, but cannot be paid out. */
  isFrozen: boolean;
}

export const breakdownQuery = defineQuery({
  scope: 'public',
  key: ['reserves', 'breakdown'],
  async fetch(): Promise<Reserves> {
    const [breakdown, { treasuryFrozen = false }] = await Promise.all([
      api.call('GET /api/reserves/breakdown'),
      api.call('GET /api/solana/config'),
    ]);
    return { ...breakdown, isFrozen: treasuryFrozen };
  },
  staleTime: 0,
  gcTime: 0,
  refetchInterval: POLL_MS,
});

export const rootsQuery = definePagedQuery({
  scope: 'public',
  key: ['reserves', 'roots'],
  async fetchPage(_, cursor) {
    const page = await api.page('GET /api/reserves/roots', { cursor, limit: ROOTS_PER_PAGE });
    return { ...page, items: page.items.map((root) => ({ ...root, id: root.hash })) };
  },
  staleTime: 0,
  refetchInterval: POLL_MS,
});

export const sha256Hex: Sha256 = (text) => bytesToHex(sha256(utf8ToBytes(text)));

async function checkOwnBalance(user: Owner): Promise<OwnCheck> {
  const { edition, pieces, formerEmail } = await api.call('GET /api/reserves/proof');
  const owner = { id: user.id, email: formerEmail ?? user.email };
  // From the public list, so that a proof cannot bring a root of its own or an old one.
  const recent = await api.call('GET /api/reserves/roots', { limit: 2 });
  const root = recent.find((each) => each.edition === edition);
  const verdict: ProofVerdict = root
    ? checkProof(sha256Hex, root, owner, pieces)
    : { is: 'false', why: 'The proof is not for the latest published root.' };
  return { verdict, owner, root, pieces, formerEmail };
}

const ownCheckQuery = defineQuery<OwnCheck, { owner: Owner; edition: number }>({
  scope: 'account',
  key: ({ edition }) => ['reserve-proof', edition],
  fetch: ({ owner }) => checkOwnBalance(owner),
});

/** Runs again for each new edition. */
export function useOwnCheck({ id, email }: Owner, edition: number): UseQueryResult<OwnCheck> {
  return useData(ownCheckQuery, { owner: { id, email }, edition });
}
