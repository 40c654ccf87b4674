import {
  findOutcome,
  outcomeIdOf,
  type ExchangeCommand,
  type ExchangeDraft,
} from '../../exchange/index.ts';
import { rowKey } from '../../ledger/index.ts';
import { derivedId } from '../../platform/ids.ts';
import { accepted, isRefusal, refuse, type Refusal } from '../../shared/errors.ts';
import { invariant } from '../../shared/invariant.ts';
import type { Position } from '../../shared/markets/trading.ts';
import { CENT, toDecimal, type Micros } from '../../shared/money.ts';
import type { BetView, OrderView } from '../../shared/views.ts';
import { requireMayTrade } from '../controls/index.ts';
import { decideOrder, orderNeeds } from '../trading/index.ts';
import { claimTransfer, type MoneyDeps } from './commands.ts';
import { withDepositRecords } from './records.ts';
import { deposits, type DepositRow } from './tables.ts';

/** What a bet is on. */
export interface BetSubject {
  marketId: string;
  outcome: string;
  position: Position;
}

export interface TransferBet {
  txSignature: string;
  amount: Micros;
  pricePerShare?: Micros | undefined;
  maxPrice?: Micros | undefined;
  marketVersion?: number | undefined;
}

type Terms = BetSubject & Omit<TransferBet, 'txSignature' | 'pricePerShare'>;

const DEFAULT_SLIPPAGE = 5n * CENT;

function presentBet(order: OrderView): BetView {
  const { id, marketId, outcomeId, position, redeemed, cancelledOrders } = order;
  const fill = {
    amount: order.filledAmount,
    shares: order.filledShares,
    fee: order.fee,
    redeemed,
    cancelledOrders,
  };
  const pricePerShare = order.averagePrice;
  return { id, marketId, outcomeId, position, ...fill, pricePerShare, status: 'active' };
}

/** A retry may name the outcome another way, or carry a newer price. */
function isSameBet(
  draft: ExchangeDraft,
  paid: NonNullable<DepositRow['bet']>,
  terms: Terms,
): boolean {
  const market = draft.market(terms.marketId);
  const outcome = market && findOutcome(market.row, terms.outcome);
  return (
    typeof outcome === 'number' &&
    outcomeIdOf(terms.marketId, outcome) === paid.view.outcomeId &&
    terms.position === paid.view.position &&
    terms.amount === paid.asked
  );
}

function leftAsCash(refusal: Refusal, { amount }: DepositRow): Refusal {
  const cause = refusal.message.replace(/\.?$/, '.');
  const message = `${cause} No bet was placed; your ${toDecimal(amount)} USDC was credited as cash.`;
  return { ...refusal, message };
}

/**
 * Buys from cash, and marks the deposit as having paid for its one bet. A refusal is kept under its
 * own terms: the same call is refused again, and another bet can still use the transfer.
 */
export function betWithDeposit(
  accountId: string,
  signature: string,
  terms: Terms,
): ExchangeCommand<BetView> {
  const { marketId, outcome, position, amount, maxPrice, marketVersion } = terms;
  const version = marketVersion === undefined ? [] : [String(marketVersion)];
  const termsId = derivedId(
    marketId,
    outcome,
    position,
    String(amount),
    String(maxPrice),
    ...version,
  );
  const needs = orderNeeds(accountId, marketId);
  return {
    kind: 'place_bet',
    idempotency: { key: `bet:${signature}:${termsId}`, request: { accountId } },
    needs: { ...needs, rows: [...needs.rows, rowKey(deposits, signature)] },
    decide(draft) {
      const deposit = draft.get(deposits, signature);
      invariant(deposit?.accountId === accountId, 'the deposit was credited to this account');
      if (deposit.bet) {
        return isSameBet(draft, deposit.bet, terms)
          ? deposit.bet.view
          : refuse('transfer_used', 'This transfer has already paid for a different bet.');
      }
      const order = decideOrder(draft, accountId, { ...terms, id: signature, side: 'buy' });
      if (isRefusal(order)) return leftAsCash(order, deposit);
      const view = presentBet(order);
      draft.update(deposits, signature, { bet: { asked: amount, view } });
      return view;
    },
  };
}

/** Null while the transfer is not final. The money becomes cash first, so no refusal can lose it. */
export async function placeTransferBet(
  deps: MoneyDeps,
  accountId: string,
  { txSignature, amount, pricePerShare, maxPrice, marketVersion }: TransferBet,
  subject: BetSubject | Refusal,
): Promise<BetView | null> {
  const deposit = await claimTransfer(withDepositRecords(deps), accountId, txSignature);
  if (!deposit) return null;
  await requireMayTrade(deps, accountId);
  const { marketId, outcome, position } = accepted(
    isRefusal(subject) ? leftAsCash(subject, deposit) : subject,
  );
  const usualLimit = pricePerShare === undefined ? undefined : pricePerShare + DEFAULT_SLIPPAGE;
  const terms = {
    marketId,
    outcome,
    position,
    amount,
    marketVersion,
    maxPrice: maxPrice ?? usualLimit,
  };
  return deps.ledger.submit(betWithDeposit(accountId, deposit._id, terms));
}
