// None of these is stored for offline reading: an old verdict must not pass for a current one.
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { checkProof, type Owner, type ProofVerdict } from '#shared/sum-tree';
import type { ReserveBreakdownView, ReserveProofView, ReserveRootView } from '#shared/views';
import { api } from './api.ts';
import { keys } from './keys.ts';
import { usePagedList, type PagedList } from './paging.ts';

export const RESERVES_KEY = ['reserves'];
const ROOTS_PER_PAGE = 5;

export interface OwnCheck {
  verdict: ProofVerdict;
  owner: Owner;
  root: ReserveRootView | undefined;
  pieces: ReserveProofView['pieces'];
}

export function useBreakdown(): UseQueryResult<ReserveBreakdownView> {
  return useQuery({
    queryKey: [...RESERVES_KEY, 'breakdown'],
    queryFn: () => api.call('GET /api/reserves/breakdown'),
    staleTime: 0,
    gcTime: 0,
  });
}

export function useRoots(): PagedList<ReserveRootView & { id: string }> {
  return usePagedList({
    queryKey: [...RESERVES_KEY, 'roots'],
    async fetchPage(cursor) {
      const page = await api.page('GET /api/reserves/roots', { cursor, limit: ROOTS_PER_PAGE });
      return { ...page, items: page.items.map((root) => ({ ...root, id: root.hash })) };
    },
    staleTime: 0,
  });
}

async function checkOwnBalance(owner: Owner): Promise<OwnCheck> {
  const { edition, pieces } = await api.call('GET /api/reserves/proof');
  // From the public list, so that a proof cannot bring a root of its own or an old one.
  const recent = await api.call('GET /api/reserves/roots', { limit: 2 });
  const root = recent.find((each) => each.edition === edition);
  const verdict: ProofVerdict = root
    ? checkProof((text) => bytesToHex(sha256(utf8ToBytes(text))), root, owner, pieces)
    : { is: 'false', why: 'The proof is not for the latest published root.' };
  return { verdict, owner, root, pieces };
}

/** Runs again for each new edition. */
export function useOwnCheck({ id, email }: Owner, edition: number): UseQueryResult<OwnCheck> {
  return useQuery({
    queryKey: [...keys.account(id).all, 'reserve-proof', edition],
    queryFn: () => checkOwnBalance({ id, email }),
  });
}
