// The two ways to pay for an order: from cash, or with a transfer for what cash does not cover.
import { serverNow } from '#shared/client/server-clock';
import { WriteError } from '#shared/client/writes';
import { fromDecimal, max, toDecimal, type Micros } from '#shared/money';
import type { UserView } from '#shared/views';
import type { PendingBet } from '../../../chain/pendingPayments.ts';
import { timeLimit } from '../../../chain/rpc.ts';
import { api, hasStatus } from '../../../data/api/client.ts';
import { newRequestId } from '../../../data/api/requestId.ts';
import { refreshAfterTrade } from '../../../data/cache/refresh.ts';
import { explainError } from '../../../ui/feedback/explainError.ts';
import {
  bettableCash,
  failure,
  restrictionOn,
  type PaymentResult,
  type PaymentTask,
  type WalletTransfer,
} from '../../funding/index.ts';
import { bounded, worstPrice, type Quoted } from './quoted.ts';
import { describeOrder } from './result.ts';

export interface Placement extends Quoted {
  user: UserView;
  marketTitle: string;
  /** Of the wording that the trader was shown. */
  marketVersion: number | undefined;
  /** Names the shares. */
  label: string;
  team?: PendingBet['team'];
  lifetimeMs: number | null;
  /** The most that the trader agreed to send from the wallet. */
  fromWallet: Micros;
  /** Called with the server's account of how the price left the bound. */
  onPriceMoved: (explanation: string) => Promise<void>;
}

/** `pricePerShare` has four decimals. */
const PRICE_STEP = 100n;
const MARKET_CHANGED = 'This market has changed, so nothing was sent from your wallet.';
const CASH_CHANGED = 'Your cash has changed, so the wallet would pay more. Check it and try again.';

export async function placeFromCash(placement: Placement): Promise<PaymentResult | null> {
  const { terms, lifetimeMs, marketVersion } = placement;
  const expiresAt = lifetimeMs ? new Date(serverNow() + lifetimeMs).toISOString() : undefined;
  try {
    const order = await api.call('POST /api/orders', {
      ...bounded(placement),
      id: newRequestId(),
      expiresAt,
      marketVersion,
    });
    return describeOrder(order, placement.label);
  } catch (error) {
    // The app's own notice of an ended session says all there is to say.
    if (hasStatus(error, 401)) return null;
    if (hasStatus(error, 409) && error.code === 'price_moved') {
      await placement.onPriceMoved(error.explanation);
      return null;
    }
    const what = terms.side === 'buy' ? 'bet' : 'order';
    if (error instanceof WriteError) {
      return { tone: 'held', title: `Your ${what} is not confirmed`, description: error.message };
    }
    const reason = explainError(error, `Failed to place ${what}. Please try again.`);
    return failure(`Error placing ${what}`, reason);
  } finally {
    // A refusal also calls for it, as it means that the screen was out of date.
    refreshAfterTrade(terms.marketId);
  }
}

function pendingBetOf(placement: Placement): PendingBet {
  const { marketId, outcome, position, amount = 0 } = placement.terms;
  const average = fromDecimal(placement.quote.averagePrice);
  const pricePerShare = toDecimal(((average + PRICE_STEP / 2n) / PRICE_STEP) * PRICE_STEP);
  const maxPrice = toDecimal(worstPrice(placement));
  const { label: outcomeLabel, marketTitle, marketVersion, team } = placement;
  const terms = { marketId, outcome, position, amount, pricePerShare, maxPrice, marketVersion };
  return { terms, outcomeLabel, marketTitle, team };
}

/** Asks the server first, since a refusal after the transfer would leave the money as cash. */
export function placeWithTransfer(placement: Placement, wallet: WalletTransfer): PaymentTask {
  function invalid(reason: string): PaymentResult {
    refreshAfterTrade(placement.terms.marketId);
    return failure('Bet Validation Issue', reason);
  }

  return (onStep) =>
    Promise.all([
      api.call('GET /api/portfolio', {}, timeLimit()),
      api.call('GET /api/user/limits', {}, timeLimit()),
      api.call('GET /api/markets/:marketId', { marketId: placement.terms.marketId }, timeLimit()),
      api.call('GET /api/markets/:marketId/quote', bounded(placement), timeLimit()),
    ]).then(
      ([{ cash }, limits, { version }]) => {
        if (version !== (placement.marketVersion ?? version)) return invalid(MARKET_CHANGED);
        const due = max(
          0n,
          fromDecimal(String(placement.terms.amount)) - bettableCash(cash, limits),
        );
        const restriction = restrictionOn(due, limits);
        if (restriction) return failure(restriction.title, restriction.description);
        if (due > placement.fromWallet) return invalid(CASH_CHANGED);
        if (due === 0n) return placeFromCash(placement);
        return wallet.send(placement.user, due, pendingBetOf(placement))(onStep);
      },
      (error: unknown) => invalid(explainError(error)),
    );
}
