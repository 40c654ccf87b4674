// What a payout bids for its place in a block, in millionths of a lamport for each compute unit.
import type { Chain } from './chain.ts';
import { RpcError } from './rpc.ts';

export const MIN_UNIT_PRICE = 20_000;
/** Anyone can raise the estimate by overpaying, and must not drain the treasury's SOL that way. */
const MAX_UNIT_PRICE = 1_000_000;
const RAISE_FACTOR = 3;
const PERCENTILE = 0.75;

const withinBounds = (price: number): number =>
  Math.min(MAX_UNIT_PRICE, Math.max(MIN_UNIT_PRICE, Math.ceil(price)));

/** Enough for three in four recent blocks. A node that gives no estimate holds up no payout. */
export async function estimateUnitPrice({ rpc, depositTokenAccount }: Chain): Promise<number> {
  try {
    const prices = (await rpc.recentUnitPrices(depositTokenAccount)).sort((a, b) => a - b);
    return withinBounds(prices[Math.ceil(prices.length * PERCENTILE) - 1] ?? 0);
  } catch (error) {
    if (error instanceof RpcError) return MIN_UNIT_PRICE;
    throw error;
  }
}

/** For the attempt after one that no block took. */
export function raiseUnitPrice(last = MIN_UNIT_PRICE): number {
  return withinBounds(last * RAISE_FACTOR);
}
