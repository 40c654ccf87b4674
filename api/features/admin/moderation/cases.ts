import type { ClientSession, Connection } from 'mongoose';
import {
  marketCommand,
  requireMarket,
  transitions,
  type ExchangeCommand,
} from '../../../exchange/index.ts';
import { select, type Selection } from '../../../platform/db/selection.ts';
import { derivedId } from '../../../platform/ids.ts';
import type { CaseStatus, Verdict } from '../../../shared/controls.ts';
import { HunchError } from '../../../shared/errors.ts';
import { requireUndeletedComment, setCommentHidden } from '../../community/index.ts';
import { asOperator, logAction } from '../../controls/index.ts';
import type { Deps } from '../../deps.ts';
import { caseIdOf, cases, reportRows, type Subject } from './tables.ts';

type Reasoned = Subject & { reason: string };

async function moveCase(
  { db, now }: Deps,
  subject: Subject,
  status: CaseStatus,
  session?: ClientSession,
): Promise<void> {
  const { marketId, commentId = null } = subject;
  const fields = { marketId, commentId, status, since: now() };
  await cases(db).updateOne({ _id: caseIdOf(subject) }, fields, { upsert: true, session });
}

export function openCases(db: Connection): Selection {
  return select(cases(db), { status: 'open' });
}

/** A trader's new report replaces their last. Any report opens a closed case again. */
export async function fileReport(deps: Deps, reporterId: string, input: Reasoned): Promise<void> {
  const { db, now } = deps;
  const { marketId, commentId, reason } = input;
  await (commentId
    ? requireUndeletedComment(db, marketId, commentId)
    : requireMarket(db, marketId));

  const caseId = caseIdOf(input);
  await db.transaction(async (session) => {
    await reportRows(db).updateOne(
      { _id: derivedId('report', caseId, reporterId) },
      { caseId, reporterId, reason, createdAt: now() },
      { upsert: true, session },
    );
    const known = await cases(db).findById(caseId, null, { session }).lean();
    if (!known || known.status === 'closed') await moveCase(deps, input, 'open', session);
  });
}

function setMarketHidden(marketId: string, hidden: boolean): ExchangeCommand<null> {
  return marketCommand('set_hidden', marketId, (market) => {
    transitions.setHidden(market, hidden);
    return undefined;
  });
}

/** Comments and cases are outside the ledger, so the log is written first and misses nothing. */
export async function judge(
  deps: Deps,
  operatorId: string,
  verdict: Verdict,
  input: Reasoned,
): Promise<void> {
  const { db, ledger } = deps;
  const { marketId, commentId, reason } = input;
  const hidden = verdict === 'hide';
  const target = caseIdOf(input);
  const entry = { target, marketId, reason };

  if (verdict === 'dismiss') {
    if (!(await cases(db).exists({ _id: target, marketId, status: 'open' }))) {
      throw new HunchError('not_found', 'This has no open reports to dismiss.');
    }
    await ledger.submit(logAction(operatorId, { action: 'dismiss_reports', ...entry }));
  } else if (commentId) {
    const { authorId: accountId } = await requireUndeletedComment(db, marketId, commentId);
    const action = `${verdict}_comment`;
    await ledger.submit(logAction(operatorId, { action, accountId, ...entry }));
    await setCommentHidden(db, commentId, hidden);
  } else {
    const action = { action: `${verdict}_market`, ...entry };
    await ledger.submit(asOperator(operatorId, action, setMarketHidden(marketId, hidden)));
  }
  await moveCase(deps, input, hidden ? 'hidden' : 'closed');
}
