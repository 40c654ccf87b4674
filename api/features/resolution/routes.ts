import {
  creatorOf,
  requireMarket,
  type ExchangeCommand,
  type MarketRow,
} from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { findPage } from '../../platform/db/paging.ts';
import { derivedId } from '../../platform/ids.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { HunchError } from '../../shared/errors.ts';
import { at } from '../../shared/invariant.ts';
import { ONE } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { isOperator } from '../identity/index.ts';
import { getMarketView } from '../markets/index.ts';
import { decideResult, proposeAsCreator, rejectProposal } from './commands.ts';
import { coolDownEnd, dispute, presentDisputes } from './disputes.ts';
import { DUE_WORK_JOB } from './due-work-job.ts';
import { describeResolution, heldProposals } from './eligibility.ts';
import { leadingOutcome } from './leader.ts';
import { readRuling, type ResolutionInput } from './ruling.ts';
import { disputes } from './tables.ts';

async function commandFor(
  { db, now, settings }: Deps,
  userId: string,
  market: MarketRow,
  input: ResolutionInput,
): Promise<ExchangeCommand<null>> {
  const operator = await isOperator(db, userId);
  if (!operator && creatorOf(market) !== userId) {
    throw new HunchError('forbidden', "Only a market's creator or an operator can resolve it.");
  }
  const ruling = readRuling(market, input);
  if (!ruling) {
    if (operator) return rejectProposal(market._id, userId, input.evidence);
    throw new HunchError('forbidden', 'Only an operator can reject a proposal.');
  }
  if (operator) return decideResult(market._id, userId, ruling);

  // The creator funded the pool and gains from an upset or a void, so those wait for an operator.
  const leader = await leadingOutcome(db, market, now());
  const automatic = leader !== null && ruling.payouts[leader] === ONE;
  const windowMs = settings.disputeSeconds * 1000;
  return proposeAsCreator(market._id, userId, { ruling, windowMs, automatic });
}

export function resolutionRoutes(deps: Deps): Route[] {
  const { db, ledger, now } = deps;
  return [
    route(endpoints.resolveMarket, async ({ user, input }) => {
      const market = await requireMarket(db, input.marketId);
      await ledger.submit(await commandFor(deps, user.id, market, input));
      deps.wake(DUE_WORK_JOB);
      return getMarketView(deps, market._id);
    }),

    route(endpoints.disputeEligibility, async ({ user, input }) =>
      describeResolution(deps, await requireMarket(db, input.marketId), user?.id ?? ''),
    ),

    route(endpoints.dispute, async ({ user: { id: accountId }, input: { marketId, reason } }) => {
      const proposalId = (await requireMarket(db, marketId)).proposal?.id ?? '';
      const waitUntil = await coolDownEnd(db, accountId, now());
      if (waitUntil !== null) {
        const message = `Your last dispute failed, so you can dispute again from ${toIso(waitUntil)}.`;
        throw new HunchError('dispute_cooldown', message);
      }
      const _id = derivedId('dispute', proposalId, accountId);
      const made = await ledger.submit(dispute({ _id, marketId, proposalId, accountId, reason }));
      return at(await presentDisputes(db, [made]), 0);
    }),

    route(endpoints.listDisputes, async ({ input: { marketId, ...page } }) => {
      const proposalId = (await requireMarket(db, marketId)).proposal?.id ?? '';
      const newestFirst = { by: 'createdAt', direction: -1 } as const;
      const found = await findPage(disputes.model(db), { proposalId }, newestFirst, page);
      return { ...found, items: await presentDisputes(db, found.items) };
    }),

    route(endpoints.heldProposals, ({ user }) => heldProposals(deps, user.id)),
  ];
}
