// Looks are logged apart from actions, which they would bury, and by the hour, since screens refresh.
import type { Connection } from 'mongoose';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { derivedId } from '../../../platform/ids.ts';
import type { LookPart } from '../../../shared/support.ts';
import { HOUR, toIso } from '../../../shared/time.ts';
import type { LookView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { findUserByHandle, publicProfiles } from '../../identity/index.ts';
import { looks } from './tables.ts';

/** Await it before answering, so that nothing is shown that could not be logged. */
export async function logLooks(
  { db, now }: Deps,
  operatorId: string,
  accountIds: string[],
  part: LookPart,
): Promise<void> {
  if (accountIds.length === 0) return;
  const at = now();
  const hour = String(Math.floor(at / HOUR));
  await looks(db).bulkWrite(
    [...new Set(accountIds)].map((accountId) => ({
      updateOne: {
        filter: { _id: derivedId('look', operatorId, accountId, hour) },
        update: {
          $setOnInsert: { operatorId, accountId, firstAt: at },
          $max: { lastAt: at },
          $addToSet: { parts: part },
        },
        upsert: true,
      },
    })),
  );
}

/** For the queues of withdrawals, which show each one's owner and wallet. */
export async function logWithdrawalsSeen<Seen extends Page<{ handle: string }[]>>(
  deps: Deps,
  operatorId: string,
  page: Seen,
): Promise<Seen> {
  const handles = [...new Set(page.items.map(({ handle }) => handle))];
  const owners = await Promise.all(handles.map((handle) => findUserByHandle(deps.db, handle)));
  await logLooks(
    deps,
    operatorId,
    owners.flatMap((owner) => owner?.id ?? []),
    'withdrawals',
  );
  return page;
}

export async function listLooks(
  db: Connection,
  { accountId, ...page }: PageRequest & { accountId?: string | undefined },
): Promise<Page<LookView[]>> {
  const filter = accountId ? { accountId } : {};
  const found = await findPage(looks(db), filter, { by: 'firstAt', direction: -1 }, page);
  const people = await publicProfiles(
    db,
    found.items.flatMap((row) => [row.operatorId, row.accountId]),
  );
  const handleOf = (id: string): string => people.get(id)?.handle ?? '';
  const items = found.items.map((row) => ({
    id: row._id,
    operator: handleOf(row.operatorId),
    account: { id: row.accountId, handle: handleOf(row.accountId) },
    parts: row.parts,
    firstAt: toIso(row.firstAt),
    lastAt: toIso(row.lastAt),
  }));
  return { ...found, items };
}
