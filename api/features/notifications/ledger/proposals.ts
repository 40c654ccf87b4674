// Tells a market's holders and its creator of each step on the way to its result.
import type { ClientSession } from 'mongoose';
import type { Refund } from '../../../engine/index.ts';
import {
  aboutMarket,
  creatorOf,
  isAccepted,
  labelOf,
  marketsOf,
  readRefunds,
  resultEvents,
  stakesOf,
  type MarketRow,
  type Proposal,
  type ResultEventRow,
  type Ruling,
  type Stake,
} from '../../../exchange/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { formatDollars } from '../../../shared/format.ts';
import { isRefund, lossBy, paidBy } from '../../../shared/markets/results.ts';
import { CENT, ONE } from '../../../shared/money.ts';
import type { Deps } from '../../deps.ts';
import { notify, type NewNotice } from '../inbox/notify.ts';
import { followLedger, type Progress } from './follow.ts';
import { lastHolderIn, nextHolders, untoldAfter } from './holders.ts';

type Words = Pick<NewNotice, 'title' | 'body' | 'email' | 'proposalId'>;

const nameOf = (market: MarketRow, { kind, payouts }: Ruling): string =>
  kind === 'winner' ? labelOf(market, payouts.indexOf(ONE)) : kind;

/** With its refund, if the result that stands is one. */
type HeldStake = Stake & { refund?: Refund };

function wouldPay({ ifWins, refund }: HeldStake, { payouts }: Ruling): string {
  if (refund) {
    const short =
      refund.amount < refund.claim ? ` of your claim of ${formatDollars(refund.claim)}` : '';
    return `You would get back ${formatDollars(refund.amount)}${short}.`;
  }
  const worth = paidBy(ifWins, payouts);
  return `Your shares would pay ${worth > 0n ? formatDollars(worth) : 'nothing'}.`;
}

function advice({ status }: MarketRow, proposal: Proposal): string {
  if (status === 'disputed') return 'It is disputed, so an operator will decide.';
  if (proposal.role === 'operator') return 'If it is wrong, object before it pays.';
  if (proposal.automatic || isAccepted(proposal)) {
    return 'If it is wrong, dispute it before it becomes final.';
  }
  if (proposal.kind === 'void') return 'An operator will decide. Dispute it if it is wrong.';
  return 'Accept it if it is right, or dispute it. Otherwise an operator decides.';
}

/** Of a proposal or a ruling that still stands. An e-mail goes to those who would lose by it, but not hourly. */
function announce(market: MarketRow, event: ResultEventRow, stake: HeldStake): Words | undefined {
  const { proposal } = market;
  if (market.status === 'resolved' || proposal?.id !== event.proposalId) return undefined;
  const what = proposal.role === 'operator' ? 'An operator ruled' : 'Result proposed';
  const isRoutine = market.series !== undefined && proposal.role === 'feed';
  const why = event.type === 'renewed' ? `${event.reason} The time to dispute starts again. ` : '';
  return {
    title: `${what}: ${nameOf(market, proposal)}`,
    body: `${why}${wouldPay(stake, proposal)} ${advice(market, proposal)}`,
    email: !isRoutine && lossBy(stake.ifWins, proposal.payouts) >= CENT,
    ...(proposal.losses && { proposalId: proposal.id }),
  };
}

function wordsFor(
  market: MarketRow,
  event: ResultEventRow,
  accountId: string,
  stake: HeldStake,
): Words | undefined {
  const { type, result, authorId } = event;
  const name = nameOf(market, result);
  const reason = event.reason === null ? '' : ` Reason: ${event.reason}`;
  const isCreator = accountId === creatorOf(market);
  const reopens = event.createdAt < market.endsAt;
  const next = reopens ? 'Trading has reopened.' : 'The market waits for a new result.';
  switch (type) {
    case 'proposed':
    case 'ruled':
    case 'renewed':
      return accountId === authorId ? undefined : announce(market, event, stake);
    case 'disputed':
      if (!isCreator) return undefined;
      return {
        title: `Result disputed: ${name}`,
        body: `An operator will decide.${reason}`,
        email: true,
      };
    case 'upheld':
      if (accountId === authorId) return undefined;
      return {
        title: `Ruling upheld: ${name}`,
        body: `An operator has heard the objections.${reason}`,
      };
    case 'rejected':
      if (accountId === authorId) return undefined;
      return { title: `Result rejected: ${name}`, body: `${next}${reason}`, email: true };
    case 'lapsed':
      return {
        title: `Proposal lapsed: ${name}`,
        body: `No operator confirmed it. ${next}`,
        email: true,
      };
  }
}

export function proposalsJob(deps: Deps): Job {
  const { db } = deps;

  async function tell(after: string, session: ClientSession): Promise<Progress> {
    const event = await resultEvents
      .model(db)
      .findOne({ _id: untoldAfter(after) }, null, { session })
      .sort('_id')
      .lean();
    if (!event) return { position: after, more: false };

    const { _id: id, marketId } = event;
    const market = (await marketsOf(db, [event], session))(marketId);
    const { byHolder, position } = await nextHolders(db, { id, marketId }, after, session);
    const stakes = stakesOf(
      market,
      byHolder.flatMap(([, held]) => held),
    );
    const refunds =
      market.status !== 'resolved' && isRefund(event.result.payouts)
        ? (await readRefunds(db, market, session)).byAccount
        : undefined;
    // Providers are in every chunk's stakes. Each is told with the chunk that has its holdings.
    const [from, to] = [lastHolderIn(after, id) ?? '', lastHolderIn(position, id)];
    const notices = [...stakes]
      .filter(([accountId]) => accountId > from && (to === undefined || accountId <= to))
      .flatMap(([accountId, stake]): NewNotice[] => {
        const words = wordsFor(market, event, accountId, {
          ...stake,
          refund: refunds?.get(accountId),
        });
        const about = { accountId, key: `result:${id}`, ...aboutMarket(market) };
        return words ? [{ kind: 'proposal', ...about, ...words }] : [];
      });
    await notify(deps, notices, session);
    return { position, more: true };
  }

  return followLedger(deps, {
    name: 'proposal-notices',
    concerns: ({ table }) => table === resultEvents.name,
    tell,
  });
}
