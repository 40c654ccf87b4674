import type { ClientSession, Connection } from 'mongoose';
import { holdings, type HoldingRow } from '../../../exchange/index.ts';
import { groupBy } from '../../../shared/group-by.ts';

/** More than one account can have in a market, so that every chunk finishes some account. */
const HOLDINGS_AT_ONCE = 500;

interface Chunk {
  byHolder: [accountId: string, held: HoldingRow[]][];
  position: string;
}

/**
 * A follower's position is an event's id and, while its holders are being told, the last that was.
 * This matches the ids of the events that are not fully told.
 */
export function untoldAfter(position: string): { $gt: string } | { $gte: string } {
  const [lastId = '', lastHolder] = position.split(' ');
  return lastHolder === undefined ? { $gt: lastId } : { $gte: lastId };
}

/** The last holder who has been told of this event, if it is partly told. */
export function lastHolderIn(position: string, id: string): string | undefined {
  const [lastId, lastHolder] = position.split(' ');
  return lastId === id ? lastHolder : undefined;
}

/** The next holders to be told of an event, and the position once they have been. */
export async function nextHolders(
  db: Connection,
  { id, marketId }: { id: string; marketId: string },
  after: string,
  session: ClientSession,
): Promise<Chunk> {
  const accountId = { $gt: lastHolderIn(after, id) ?? '' };
  const found = await holdings
    .model(db)
    .find({ marketId, status: 'active', accountId }, null, { session })
    .sort('accountId')
    .limit(HOLDINGS_AT_ONCE)
    .lean();
  const byHolder = [...groupBy(found, (holding) => holding.accountId)];
  if (found.length < HOLDINGS_AT_ONCE) return { byHolder, position: id };
  // The chunk may have cut its last account's holdings in two.
  byHolder.pop();
  return { byHolder, position: `${id} ${byHolder.at(-1)?.[0] ?? ''}` };
}
