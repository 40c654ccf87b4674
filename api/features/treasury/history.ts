import { RpcError, type Chain, type ListedSignature } from '../../solana/index.ts';

export type Bookmark = Pick<ListedSignature, 'signature' | 'slot'>;

export interface Listing {
  /** Oldest first. The node may have left any out. */
  entries: ListedSignature[];
  /** False if the list ended before it reached its start, as it does once a node has pruned that. */
  reachedStart: boolean;
}

/** Most looks find the bookmark at once, so the first page is small. */
const FIRST_PAGE = 25;
const FULL_PAGE = 1_000;

/**
 * The deposit token account's transactions after a signature, or from a slot on. It pages back
 * until it sees that place: given `until`, a node that does not know it may answer with no entries.
 */
export async function listSince(
  chain: Chain,
  start: { slot: number; signature?: string } | null,
  minContextSlot?: number,
): Promise<Listing> {
  const newestFirst: ListedSignature[] = [];
  const listing = (reachedStart: boolean): Listing => ({
    entries: newestFirst.reverse(),
    reachedStart,
  });

  for (;;) {
    const last = newestFirst.at(-1);
    const page = last
      ? { limit: FULL_PAGE, before: last.signature, minContextSlot: last.slot }
      : { limit: FIRST_PAGE, minContextSlot };
    let listed: ListedSignature[];
    try {
      listed = await chain.rpc.signaturesFor(chain.depositTokenAccount, page);
    } catch (error) {
      if (last && error instanceof RpcError) return listing(false);
      throw error;
    }

    for (const entry of listed) {
      if (start && (entry.signature === start.signature || entry.slot < start.slot)) {
        return listing(true);
      }
      newestFirst.push(entry);
    }
    if (listed.length < page.limit) return listing(start === null);
  }
}
