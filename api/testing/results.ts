import { requireMarket } from '../exchange/index.ts';
import { makeOperator } from '../features/identity/index.ts';
import { tendMarket } from '../features/resolution/commands.ts';
import type { Judge } from '../features/resolution/rulings.ts';
import type { Input } from '../shared/client/http.ts';
import { fromDecimal } from '../shared/money.ts';
import { HOUR } from '../shared/time.ts';
import type { MarketView } from '../shared/views.ts';
import { usd, type TestHunch, type Trader } from './hunch.ts';

type Result = Omit<Input<'POST /api/markets/:marketId/resolution'>, 'marketId'>;

/** An operator whose rulings pay at once. */
export function instantJudge(operatorId: string): Judge {
  return { operatorId, isSoleOperator: true, waitMs: 0, windowMs: 0 };
}

/** The market once all that is due has been done. */
export async function tended(hunch: TestHunch, marketId: string): Promise<MarketView> {
  await hunch.deps.ledger.submit(tendMarket(await requireMarket(hunch.deps.db, marketId)));
  return hunch.visitor.call('GET /api/markets/:marketId', { marketId });
}

export async function trust(hunch: TestHunch, creator: Trader, trusted = true) {
  const mark = { handle: creator.user.handle, trusted, reason: 'Known to us.' };
  return (await hunch.operator()).call('PUT /api/operator/creators/:handle/trust', mark);
}

export async function newOperator(hunch: TestHunch, cash = 0n): Promise<Trader> {
  const operator = await hunch.signUp({ cash });
  await makeOperator(hunch.deps.db, operator.user.email);
  return operator;
}

/** What anyone can do about one market's result. */
export function resultOf(hunch: TestHunch, { id: marketId }: { id: string }) {
  const look = () => hunch.visitor.call('GET /api/markets/:marketId', { marketId });
  return {
    look,
    send: (by: Trader, result: Result) =>
      by.call('POST /api/markets/:marketId/resolution', {
        marketId,
        evidence: 'The gauge.',
        ...result,
      }),
    accept: async (by: Trader, proposalId?: string) =>
      by.call('POST /api/markets/:marketId/acceptance', {
        marketId,
        proposalId: proposalId ?? (await look()).proposal!.id,
      }),
    dispute: (by: Trader) =>
      by.call('POST /api/markets/:marketId/disputes', { marketId, reason: 'It rained.' }),
    eligibility: (of: Trader) => of.call('GET /api/markets/:marketId/resolution', { marketId }),
    history: () =>
      hunch.visitor.call('GET /api/markets/:marketId/resolution/history', { marketId }),
    after: (milliseconds: number) => {
      hunch.advanceClock(milliseconds);
      return tended(hunch, marketId);
    },
  };
}

/** A creator's market, in which a holder has put $40 of their $100 on YES. */
export async function heldMarket(hunch: TestHunch, endsInMs = 2 * HOUR) {
  const [creator, holder] = await Promise.all([
    hunch.signUp({ cash: usd(1000) }),
    hunch.signUp({ cash: usd(100) }),
  ]);
  const market = await creator.createMarket({ liquidity: 100, endDate: hunch.timeIn(endsInMs) });
  const shares = fromDecimal((await holder.buy(market, { amount: 40 })).filledShares);
  const result = resultOf(hunch, market);
  const propose = (proposed: Result) => result.send(creator, proposed);
  return { creator, holder, market, shares, propose, ...result };
}
