import type { Connection } from 'mongoose';
import { creatorOf, marketsOf, type MarketRow } from '../../../exchange/index.ts';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import type { CaseStatus } from '../../../shared/controls.ts';
import { imageUrl } from '../../../shared/images.ts';
import { toIso } from '../../../shared/time.ts';
import type { ReportCaseView } from '../../../shared/views.ts';
import { findUndeletedComment } from '../../community/index.ts';
import { publicProfiles } from '../../identity/index.ts';
import { cases, reportRows, type CaseRow } from './tables.ts';

const REPORTS_SHOWN = 5;

async function present(db: Connection, row: CaseRow, market: MarketRow): Promise<ReportCaseView> {
  const { _id: caseId, marketId, commentId } = row;
  const [written, reportCount, latest] = await Promise.all([
    commentId
      ? findUndeletedComment(db, marketId, commentId)
      : { authorId: creatorOf(market), body: market.description },
    reportRows(db).countDocuments({ caseId }),
    reportRows(db).find({ caseId }).sort('-createdAt').limit(REPORTS_SHOWN).lean(),
  ]);
  const people = await publicProfiles(db, [
    ...latest.map(({ reporterId }) => reporterId),
    ...(written ? [written.authorId] : []),
  ]);
  const handleOf = (id: string): string => people.get(id)?.handle ?? '';
  const imageIds = commentId ? [] : [market.imageId, ...(market.outcomeImageIds ?? [])];
  return {
    status: row.status,
    since: toIso(row.since),
    market: { id: marketId, title: market.title },
    commentId,
    content: written && { author: handleOf(written.authorId), text: written.body },
    imageUrls: [...new Set(imageIds)].flatMap((id) => (id ? imageUrl(id) : [])),
    reportCount,
    reports: latest.map(({ reporterId, reason, createdAt }) => ({
      reporter: handleOf(reporterId),
      reason,
      createdAt: toIso(createdAt),
    })),
  };
}

export async function listCases(
  db: Connection,
  { status, ...page }: PageRequest & { status: CaseStatus },
): Promise<Page<ReportCaseView[]>> {
  const order = { by: 'since', direction: status === 'open' ? 1 : -1 } as const;
  const { items, nextCursor } = await findPage(cases(db), { status }, order, page);
  const market = await marketsOf(db, items);
  const views = items.map((row) => present(db, row, market(row.marketId)));
  return { items: await Promise.all(views), nextCursor };
}
