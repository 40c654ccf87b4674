// What an account has made since a moment, by Hunch's own figures.
import { fromDecimal, toDecimal, type HunchClient, type Micros } from 'hunch/client';

const STATEMENT = 'GET /api/portfolio/transactions';

async function readTotals(hunch: HunchClient): Promise<{ profit: Micros; rewards: Micros }> {
  const { realizedPnl, unrealizedPnl } = await hunch.call('GET /api/portfolio');
  const { you } = await hunch.call('GET /api/rewards');
  return {
    profit: fromDecimal(realizedPnl) + fromDecimal(unrealizedPnl),
    rewards: fromDecimal(you?.making.total ?? '0'),
  };
}

/** The statement is newest first, and its ids sort in time. */
async function feesAfter(
  hunch: HunchClient,
  lastId: string,
): Promise<{ earned: Micros; paid: Micros }> {
  const fees = { earned: 0n, paid: 0n };
  let cursor: string | undefined;
  do {
    const page = await hunch.page(STATEMENT, { limit: 500, cursor });
    for (const { id, type, amount, fee } of page.items) {
      if (id <= lastId) return fees;
      if (type === 'fee_share') fees.earned += fromDecimal(amount);
      fees.paid += fromDecimal(fee);
    }
    cursor = page.nextCursor;
  } while (cursor);
  return fees;
}

/** Gives a function that reports on the time since this call. */
export async function startReport(hunch: HunchClient): Promise<() => Promise<string>> {
  const [last] = await hunch.call(STATEMENT, { limit: 1 });
  const start = await readTotals(hunch);
  return async () => {
    const { profit, rewards } = await readTotals(hunch);
    const { earned, paid } = await feesAfter(hunch, last?.id ?? '');
    return [
      `Profit: ${toDecimal(profit - start.profit)} USDC, with fees, and shares at today's prices`,
      `Fees: ${toDecimal(earned)} earned, ${toDecimal(paid)} paid`,
      `Rewards: ${toDecimal(rewards - start.rewards)} on top`,
    ].join('\n');
  };
}
