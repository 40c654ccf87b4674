import { RpcError, type Chain, type ListedSignature } from '../../solana/index.ts';

export type Bookmark = Pick<ListedSignature, 'signature' | 'slot'>;

export interface News {
  /** Oldest first. */
  entries: ListedSignature[];
  /** False if the node's list broke off before the bookmark, so that some may be missing. */
  complete: boolean;
}

/** Most looks find the bookmark at once, so the first page is small. */
const FIRST_PAGE = 25;
const FULL_PAGE = 1_000;

/**
 * The deposit token account's transactions since the bookmark. It pages back until it sees the
 * bookmark itself: given `until`, a node that does not know it may answer with an empty list.
 */
export async function listSince(chain: Chain, bookmark: Bookmark | null): Promise<News> {
  const newestFirst: ListedSignature[] = [];
  const news = (complete: boolean): News => ({ entries: newestFirst.reverse(), complete });

  for (;;) {
    const last = newestFirst.at(-1);
    const page = last
      ? { limit: FULL_PAGE, before: last.signature, minContextSlot: last.slot }
      : { limit: FIRST_PAGE };
    let listed: ListedSignature[];
    try {
      listed = await chain.rpc.signaturesFor(chain.depositTokenAccount, page);
    } catch (error) {
      if (last && error instanceof RpcError) return news(false);
      throw error;
    }

    for (const entry of listed) {
      if (entry.signature === bookmark?.signature) return news(true);
      if (bookmark && entry.slot < bookmark.slot) return news(false);
      newestFirst.push(entry);
    }
    if (listed.length < page.limit) return news(bookmark === null);
  }
}
