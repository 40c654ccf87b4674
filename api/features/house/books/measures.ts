// What each event in the ledger adds to the books.
import { realizedCostOf, type MarketRow } from '../../../exchange/index.ts';
import type { TransactionRow } from '../../../ledger/index.ts';
import { kindOfAccount, type Posting } from '../../../shared/custody/ledger-accounts.ts';
import type { Micros } from '../../../shared/money.ts';
import { HOUSE_ID } from '../../identity/index.ts';
import { addTo } from './periods.ts';
import type { Entry, Sums } from './tables.ts';

export function countPosting(sums: Sums, { from, to, amount }: Posting): void {
  if (kindOfAccount(to) === 'market') addTo(sums, 'openInterest', amount);
  if (kindOfAccount(from) === 'market') addTo(sums, 'openInterest', -amount);
}

function entryOf({ type, marketId, earnedAs }: TransactionRow): Entry {
  if (type === 'liquidity' && marketId === undefined) return 'funding';
  return type === 'fee_share' && earnedAs === 'provider' ? 'provider_fee_share' : type;
}

/** Only the taker's line counts, as in a market's own volume. */
function volumeOf({ type, order, maker, amount, fee = 0n }: TransactionRow): Micros {
  if (!order || maker) return 0n;
  return type === 'buy' ? amount - fee : amount + fee;
}

export function countLine(sums: Sums, line: TransactionRow, market: MarketRow | undefined): void {
  const { type, amount, status } = line;
  const kind = market?.resolver ?? 'none';
  addTo(sums, `volume:${kind}`, volumeOf(line));
  if (line.accountId !== HOUSE_ID) {
    if (type === 'deposit') addTo(sums, 'deposits', amount);
    if (type === 'withdrawal' && status === 'completed') addTo(sums, 'withdrawals', amount);
    return;
  }

  addTo(sums, `cash:${entryOf(line)}:${kind}`, line.cashChange);
  if (market && type === 'liquidity') addTo(sums, 'inPools', amount);
  if (market && type === 'liquidity_return') {
    const cost = realizedCostOf(line, market) ?? 0n;
    addTo(sums, 'inPools', -cost);
    addTo(sums, `pools:${kind}`, amount - cost);
  }
}

/** A failed payout comes back on the day that it fails, so a past statement never changes. */
export function countEnding(sums: Sums, { accountId, type, amount, status }: TransactionRow): void {
  if (type !== 'withdrawal') return;
  if (accountId !== HOUSE_ID && status === 'completed') addTo(sums, 'withdrawals', amount);
  if (accountId === HOUSE_ID && status === 'failed') {
    addTo(sums, 'cash:withdrawal_returned:none', amount);
  }
}
