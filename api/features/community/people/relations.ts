// A mute changes only what its maker sees and is told. A block is a mute that also keeps the two
// from following, answering or liking each other. Neither changes what anyone else sees.
import type { Connection } from 'mongoose';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { derivedId } from '../../../platform/ids.ts';
import { MAX_RELATIONS, type Relation } from '../../../shared/community.ts';
import { HunchError, invalidField } from '../../../shared/errors.ts';
import type { RelationView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { publicProfiles } from '../../identity/index.ts';
import { relationRows } from './tables.ts';

const relationId = (accountId: string, targetId: string): string =>
  derivedId('relation', accountId, targetId);

export async function relationTo(
  db: Connection,
  accountId: string,
  targetId: string,
): Promise<Relation | null> {
  return (await relationRows(db).findById(relationId(accountId, targetId)).lean())?.kind ?? null;
}

/** `action` completes "you cannot". */
export async function refuseIfBlocked(
  db: Connection,
  accountId: string,
  targetId: string,
  action: string,
): Promise<void> {
  const eitherWay = [relationId(accountId, targetId), relationId(targetId, accountId)];
  const blockers = await relationRows(db).distinct('accountId', {
    _id: { $in: eitherWay },
    kind: 'block',
  });
  if (blockers.length === 0) return;
  const cause = blockers.includes(accountId)
    ? 'You have blocked this trader'
    : 'This trader has blocked you';
  throw new HunchError('forbidden', `${cause}, so you cannot ${action}.`);
}

/** Those of these accounts that one has muted or blocked. */
export async function mutedAmong(
  db: Connection,
  accountId: string,
  targetIds: string[],
): Promise<Set<string>> {
  const ids = targetIds.map((targetId) => relationId(accountId, targetId));
  const muted = { _id: { $in: ids }, kind: { $ne: 'follow' as const } };
  return new Set(await relationRows(db).distinct('targetId', muted));
}

export function followedBy(db: Connection, accountId: string): Promise<string[]> {
  return relationRows(db).distinct('targetId', { accountId, kind: 'follow' }).exec();
}

export function countFollowers(db: Connection, targetId: string): Promise<number> {
  return relationRows(db).countDocuments({ targetId, kind: 'follow' }).exec();
}

/** It names the kind, so that a late "unfollow" cannot lift a block. */
export async function endRelation(
  db: Connection,
  accountId: string,
  targetId: string,
  kind: Relation,
): Promise<void> {
  await relationRows(db).deleteOne({ _id: relationId(accountId, targetId), kind });
}

export async function setRelation(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  accountId: string,
  targetId: string,
  kind: Relation,
): Promise<void> {
  if (accountId === targetId) throw invalidField('handle', `You cannot ${kind} yourself.`);
  if ((await relationTo(db, accountId, targetId)) !== kind) {
    if (kind === 'follow') await refuseIfBlocked(db, accountId, targetId, 'follow them');
    if ((await relationRows(db).countDocuments({ accountId, kind })) >= MAX_RELATIONS[kind]) {
      const most = MAX_RELATIONS[kind].toLocaleString('en-US');
      throw new HunchError('limit_reached', `You can ${kind} at most ${most} traders.`);
    }
    await relationRows(db).updateOne(
      { _id: relationId(accountId, targetId) },
      { accountId, targetId, kind, createdAt: now() },
      { upsert: true },
    );
  }
  // Each side looks after it has written, so of a follow and a block that cross, the block stays.
  if (kind === 'block') await endRelation(db, targetId, accountId, 'follow');
  else if (kind === 'follow' && (await relationTo(db, targetId, accountId)) === 'block') {
    await endRelation(db, accountId, targetId, 'follow');
  }
}

export async function listRelations(
  db: Connection,
  accountId: string,
  { kind, ...request }: PageRequest & { kind: Relation },
): Promise<Page<RelationView[]>> {
  const latestFirst = { by: 'createdAt', direction: -1 } as const;
  const page = await findPage(relationRows(db), { accountId, kind }, latestFirst, request);
  const people = await publicProfiles(
    db,
    page.items.map(({ targetId }) => targetId),
  );
  const items = page.items.flatMap(({ _id: id, targetId }) => {
    const person = people.get(targetId);
    return person ? { id, kind, handle: person.handle, demo: person.demo } : [];
  });
  return { ...page, items };
}

export async function eraseRelations(db: Connection, accountId: string): Promise<void> {
  await relationRows(db).deleteMany({ $or: [{ accountId }, { targetId: accountId }] });
}
