// Reads the day's root from the chain itself, and takes from Hunch only which day to look at.
import {
  memoAddress,
  MOST_LISTED,
  rootMemo,
  rootsInMemo,
  type WrittenRoot,
} from '#shared/custody/root-memo';
import { checkProof, type Owner, type ProofVerdict } from '#shared/custody/sum-tree';
import type { RootMemoView } from '#shared/views';
import { FINALIZED, rpc } from '../../chain/rpc.ts';
import { api } from '../../data/api/client.ts';
import { defineQuery } from '../../data/cache/defineQuery.ts';
import { sha256Hex } from '../../data/queries/reserves.ts';

export type ChainReading = { address: string } & (
  | { is: 'found'; root: WrittenRoot }
  /** `unsure`: the node did not show all that the day's address holds. */
  | { is: 'missing' | 'several' | 'unsure' }
);

/** Anyone can send a memo to the day's address. Only those that the treasury signed count. */
async function readRoot({ treasury, day }: RootMemoView): Promise<ChainReading> {
  const address = memoAddress(sha256Hex, treasury, day);
  const page = { ...FINALIZED, limit: MOST_LISTED };
  const listed = await rpc('getSignaturesForAddress', address, page);
  const signed = new Map<string, WrittenRoot>();
  let isWhole = listed.length < MOST_LISTED;
  for (const { signature, err, memo } of listed) {
    const roots = err === null ? rootsInMemo(memo ?? '') : [];
    if (roots.every((root) => signed.has(rootMemo(root)))) continue;
    const config = { ...FINALIZED, encoding: 'json', maxSupportedTransactionVersion: 1 };
    const found = await rpc('getTransaction', signature, config);
    if (!found) isWhole = false;
    const { accountKeys = [], header } = found?.transaction.message ?? {};
    if (!accountKeys.slice(0, header?.numRequiredSignatures).includes(treasury)) continue;
    for (const root of roots) signed.set(rootMemo(root), root);
  }
  const [root, other] = signed.values();
  if (other) return { address, is: 'several' };
  if (!isWhole) return { address, is: 'unsure' };
  return root ? { address, is: 'found', root } : { address, is: 'missing' };
}

export const memoQuery = defineQuery({
  scope: 'public',
  key: ['reserves', 'memo'],
  fetch: () => api.call('GET /api/reserves/memo'),
  staleTime: 0,
  refetchInterval: 30_000,
});

export const chainReadingQuery = defineQuery<ChainReading, RootMemoView>({
  scope: 'public',
  key: ({ txSignature }) => ['reserves', 'on-chain', txSignature],
  fetch: readRoot,
});

interface ChainProof {
  verdict: ProofVerdict;
  formerEmail: string | undefined;
}

export const chainProofQuery = defineQuery<ChainProof, { owner: Owner; root: WrittenRoot }>({
  scope: 'account',
  key: ({ root }) => ['reserve-proof-on-chain', root.hash],
  async fetch({ owner, root }) {
    const { edition, pieces, formerEmail } = await api.call('GET /api/reserves/proof', {
      root: 'on_chain',
    });
    const named = { ...owner, email: formerEmail ?? owner.email };
    const verdict: ProofVerdict =
      edition === root.edition
        ? checkProof(sha256Hex, root, named, pieces)
        : {
            is: 'false',
            why: 'The proof is for another root. A newer one may just have been written, so reload once.',
          };
    return { verdict, formerEmail };
  },
});
