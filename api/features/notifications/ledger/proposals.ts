import type { ClientSession } from 'mongoose';
import {
  aboutMarket,
  creatorOf,
  labelOf,
  markets,
  type HoldingRow,
  type MarketRow,
  type Proposal,
} from '../../../exchange/index.ts';
import type { Change } from '../../../ledger/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { formatDollars } from '../../../shared/format.ts';
import { at } from '../../../shared/invariant.ts';
import { priceOf } from '../../../shared/markets/pricing.ts';
import { ONE, sum, valueAt } from '../../../shared/money.ts';
import type { Deps } from '../../deps.ts';
import { notify, type NewNotice } from '../inbox/notify.ts';
import { followLedger, type Progress } from './follow.ts';
import { nextHolders, untoldAfter } from './holders.ts';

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
    email: true,
    key: `proposal:${proposal.id}`,
    title: `Result proposed: ${kind === 'winner' ? labelOf(market, payouts.indexOf(ONE)) : kind}`,
    body: `Your shares would pay ${pay}. If it is wrong, dispute it before it becomes final.`,
    ...aboutMarket(market),
  };
}

export function proposalsJob(deps: Deps): Job {
  const { db } = deps;

  async function tell(after: string, session: ClientSession): Promise<Progress> {
    const market = await markets
      .model(db)
      .findOne({ status: { $in: ['proposed', 'disputed'] }, 'proposal.id': untoldAfter(after) })
      .session(session)
      .sort('proposal.id')
      .lean();
    const proposal = market?.proposal;
    if (!proposal) return { position: after, more: false };

    const event = { id: proposal.id, marketId: market._id };
    const { byHolder, position } = await nextHolders(db, event, after, session);
    const others = byHolder.filter(([holder]) => holder !== creatorOf(market));
    await notify(
      deps,
      others.map(([, held]) => noticeOf(market, proposal, held)),
      session,
    );
    return { position, more: true };
  }

  return followLedger(deps, { name: 'proposal-notices', concerns: proposes, tell });
}
