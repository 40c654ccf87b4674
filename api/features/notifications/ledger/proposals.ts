import type { ClientSession } from 'mongoose';
import {
  aboutMarket,
  creatorOf,
  holdings,
  labelOf,
  markets,
  type HoldingRow,
  type MarketRow,
  type Proposal,
} from '../../../exchange/index.ts';
import type { Change } from '../../../ledger/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { formatDollars } from '../../../shared/format.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { at } from '../../../shared/invariant.ts';
import { priceOf } from '../../../shared/markets/pricing.ts';
import { ONE, sum, valueAt } from '../../../shared/money.ts';
import type { Deps } from '../../deps.ts';
import { notify, type NewNotice } from '../inbox/notify.ts';
import { followLedger, type Progress } from './follow.ts';

/** More than one account can have in a market, so that every chunk finishes some account. */
const HOLDINGS_AT_ONCE = 500;

const proposes = ({ table, fields }: Change): boolean =>
  table === markets.name && 'proposal' in fields;

function noticeOf(market: MarketRow, proposal: Proposal, held: HoldingRow[]): NewNotice {
  const { kind, payouts } = proposal;
  const worth = sum(
    held.map(({ shares, outcome, position }) =>
      valueAt(shares, priceOf(position, at(payouts, outcome))),
    ),
  );
  const pay = worth > 0n ? formatDollars(worth) : 'nothing';
  return {
    accountId: at(held, 0).accountId,
    kind: 'proposal',
    key: `proposal:${proposal.id}`,
    title: `Result proposed: ${kind === 'winner' ? labelOf(market, payouts.indexOf(ONE)) : kind}`,
    body: `Your shares would pay ${pay}. If it is wrong, dispute it before it becomes final.`,
    ...aboutMarket(market),
  };
}

/** A position is a proposal's id and, while its holders are being told, the last that was. */
export function proposalsJob(deps: Deps): Job {
  const { db } = deps;

  async function tell(after: string, session: ClientSession): Promise<Progress> {
    const [lastId = '', lastHolder] = after.split(' ');
    const next = lastHolder === undefined ? { $gt: lastId } : { $gte: lastId };
    const market = await markets
      .model(db)
      .findOne({ status: { $in: ['proposed', 'disputed'] }, 'proposal.id': next })
      .session(session)
      .sort('proposal.id')
      .lean();
    const proposal = market?.proposal;
    if (!proposal) return { position: after, more: false };

    const accountId = { $gt: proposal.id === lastId ? (lastHolder ?? '') : '' };
    const found = await holdings
      .model(db)
      .find({ marketId: market._id, status: 'active', accountId }, null, { session })
      .sort('accountId')
      .limit(HOLDINGS_AT_ONCE)
      .lean();
    const byHolder = [...groupBy(found, (holding) => holding.accountId)];
    const isLastChunk = found.length < HOLDINGS_AT_ONCE;
    // The chunk may have cut its last account's holdings in two.
    if (!isLastChunk) byHolder.pop();

    const others = byHolder.filter(([holder]) => holder !== creatorOf(market));
    await notify(
      deps,
      others.map(([, held]) => noticeOf(market, proposal, held)),
      session,
    );
    const position = isLastChunk ? proposal.id : `${proposal.id} ${byHolder.at(-1)?.[0] ?? ''}`;
    return { position, more: true };
  }

  return followLedger(deps, { name: 'proposal-notices', concerns: proposes, tell });
}
