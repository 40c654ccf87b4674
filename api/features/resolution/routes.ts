import {
  creatorOf,
  requireMarket,
  type ExchangeCommand,
  type MarketRow,
} from '../../exchange/index.ts';
import { route, type Route } from '../../http/route.ts';
import { keyedMutex } from '../../platform/async/keyed-mutex.ts';
import { findPage } from '../../platform/db/paging.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { HunchError } from '../../shared/errors.ts';
import { at } from '../../shared/invariant.ts';
import type { Deps } from '../deps.ts';
import { findUserByHandle, isOperator } from '../identity/index.ts';
import { getMarketView } from '../markets/index.ts';
import { acceptProposal } from './acceptances.ts';
import { proposeAsCreator } from './commands.ts';
import { creatorRecord } from './creator-record.ts';
import { dispute, isAtDisputeLimit, presentDisputes } from './disputes.ts';
import { DUE_WORK_JOB } from './due-work-job.ts';
import { describeResolution, heldProposals } from './eligibility.ts';
import { resultHistory } from './history.ts';
import { readRuling, type ResolutionInput } from './ruling.ts';
import { confirmProposal, decideResult, judgeOf, rejectProposal } from './rulings.ts';
import { describeStakes } from './stakes.ts';
import { disputes } from './tables.ts';
import { setTrusted } from './trust.ts';
import { beginRefund, voidRoutes } from './voids.ts';
import { WINDOWS_JOB } from './window-job.ts';

async function commandFor(
  deps: Deps,
  userId: string,
  market: MarketRow,
  input: ResolutionInput,
): Promise<ExchangeCommand<null>> {
  const operator = await isOperator(deps.db, userId);
  if (!operator && creatorOf(market) !== userId) {
    throw new HunchError('forbidden', "Only a market's creator or an operator can resolve it.");
  }
  const ruling = readRuling(market, input);
  if (operator) {
    const judge = await judgeOf(deps, userId);
    return ruling
      ? decideResult(market._id, judge, ruling)
      : rejectProposal(market._id, judge, input.evidence);
  }
  if (!ruling) throw new HunchError('forbidden', 'Only an operator can reject a proposal.');
  return proposeAsCreator(market._id, userId, ruling, deps.settings.disputeSeconds * 1000);
}

async function creatorIdOf({ db }: Deps, handle: string): Promise<string> {
  const creator = await findUserByHandle(db, handle);
  if (!creator) throw new HunchError('not_found', 'Nobody has that handle.');
  return creator.id;
}

function operatorRoutes(deps: Deps): Route[] {
  const { db, ledger } = deps;
  return [
    route(endpoints.marketStakes, async ({ user, input }) =>
      describeStakes(deps, await requireMarket(db, input.marketId), user.id),
    ),

    route(endpoints.confirmProposals, async ({ user, input: { proposals, reason } }) => {
      const judge = await judgeOf(deps, user.id);
      const answers = proposals.map(async (named) => {
        try {
          await ledger.submit(confirmProposal(named, judge, reason));
          return { marketId: named.marketId, error: null };
        } catch (error) {
          if (!(error instanceof HunchError) || error.code === 'unavailable') throw error;
          return { marketId: named.marketId, error: { code: error.code, message: error.message } };
        }
      });
      const results = await Promise.all(answers);
      deps.wake(DUE_WORK_JOB);
      return results;
    }),

    route(endpoints.setTrust, async ({ user, input: { handle, trusted, reason } }) => {
      const accountId = await creatorIdOf(deps, handle);
      await ledger.submit(setTrusted(user.id, { accountId, reason }, trusted));
      deps.wake(WINDOWS_JOB);
      return creatorRecord(db, accountId);
    }),
  ];
}

export function resolutionRoutes(deps: Deps): Route[] {
  const { db, ledger } = deps;
  const perAccount = keyedMutex();
  return [
    route(endpoints.resolveMarket, async ({ user, input }) => {
      const market = await requireMarket(db, input.marketId);
      await ledger.submit(await commandFor(deps, user.id, market, input));
      if (input.void) await beginRefund(deps, market._id);
      deps.wake(DUE_WORK_JOB);
      return getMarketView(deps, market._id);
    }),

    route(endpoints.disputeEligibility, async ({ user, input }) =>
      describeResolution(deps, await requireMarket(db, input.marketId), user?.id ?? ''),
    ),

    route(endpoints.resultHistory, async ({ input }) =>
      resultHistory(db, await requireMarket(db, input.marketId)),
    ),

    route(endpoints.acceptProposal, async ({ user, input }) => {
      await ledger.submit(acceptProposal({ ...input, accountId: user.id }));
      deps.wake(DUE_WORK_JOB);
      return getMarketView(deps, input.marketId);
    }),

    route(endpoints.dispute, ({ user: { id: accountId }, input: { marketId, reason, ...named } }) =>
      perAccount(accountId, async () => {
        const { proposal } = await requireMarket(db, marketId);
        const proposalId = named.proposalId ?? proposal?.id ?? '';
        const row = { marketId, proposalId, accountId, reason };
        const isAtLimit = await isAtDisputeLimit(deps, accountId);
        const made = await ledger.submit(
          dispute(row, { isAtLimit, confirmed: proposal?.confirms }),
        );
        return at(await presentDisputes(db, [made], 'author or operator'), 0);
      }),
    ),

    route(endpoints.listDisputes, async ({ input: { marketId, ...page } }) => {
      const proposalId = (await requireMarket(db, marketId)).proposal?.id ?? '';
      const newestFirst = { by: 'createdAt', direction: -1 } as const;
      const found = await findPage(disputes.model(db), { proposalId }, newestFirst, page);
      return { ...found, items: await presentDisputes(db, found.items) };
    }),

    route(endpoints.heldProposals, ({ user }) => heldProposals(deps, user.id)),

    route(endpoints.creatorRecord, async ({ input }) =>
      creatorRecord(db, await creatorIdOf(deps, input.handle)),
    ),

    ...operatorRoutes(deps),
    ...voidRoutes(deps),
  ];
}
