import { useState } from 'react';
import { max, toDecimal, type Micros } from '#shared/money';
import type { GameView, MarketView, QuoteView, UserView } from '#shared/views';
import type { PendingBet } from '../../../chain/pendingPayments.ts';
import { timeLimit } from '../../../chain/rpc.ts';
import { api, hasStatus } from '../../../data/api.ts';
import { usePlaceOrder, type OrderRequest } from '../../../data/orders.ts';
import { useOwnLimits } from '../../../data/ownLimits.ts';
import { usePortfolio } from '../../../data/portfolio.ts';
import { refreshAfterTrade } from '../../../data/refresh.ts';
import { explainError } from '../../../ui/explainError.ts';
import { bettableCash, obstacleTo, type Obstacle } from '../../safeguards/index.ts';
import { placedText } from '../payments/endings.ts';
import { failure, useTransfers, type Transfers } from '../payments/useTransfers.ts';
import type { VerdictText } from '../Verdict.tsx';
import { pricesOf, type Choice } from './terms.ts';

export interface Bet extends Choice {
  market: MarketView;
  game?: GameView;
  outcomeLabel: string;
  amount: Micros;
  quote: QuoteView;
}

export interface Betting extends Pick<Transfers, 'stage' | 'verdict' | 'canSend'> {
  /** Undefined until it has been read. */
  cash: Micros | undefined;
  /** The part of a bet that cash does not cover. */
  dueFor: (amount: Micros) => Micros;
  /** What the trader's own limits have against a bet of this size. */
  obstacleFor: (amount: Micros) => Obstacle | null;
  place: (user: UserView, bet: Bet) => void;
}

const CASH_CHANGED = 'Your cash has changed, so the wallet would pay more. Check it and try again.';

function orderOf({ market, outcomeId, position, amount, quote }: Bet): OrderRequest {
  const { maxPrice } = pricesOf(quote);
  const what = { marketId: market.id, outcome: outcomeId, position };
  return { ...what, side: 'buy', amount: toDecimal(amount), maxPrice };
}

function teamOf({ game, market, outcomeId }: Bet): PendingBet['team'] {
  const isAway = market.outcomes[0]?.id === outcomeId;
  return game && { gameId: game.id, selection: isAway ? game.awayTeamAbbr : game.homeTeamAbbr };
}

function pendingBetOf(bet: Bet): PendingBet {
  const { market, outcomeId: outcome, position, outcomeLabel } = bet;
  const amount = toDecimal(bet.amount);
  const terms = { marketId: market.id, outcome, position, amount, ...pricesOf(bet.quote) };
  return { terms, outcomeLabel, marketTitle: market.title, team: teamOf(bet) };
}

/** Before any money moves: the bet must still be on offer. Resolves with what cash leaves due. */
async function validate(bet: Bet): Promise<{ due: Micros; obstacle: Obstacle | null }> {
  const [{ cash }, limits] = await Promise.all([
    api.call('GET /api/portfolio', {}, timeLimit()),
    api.call('GET /api/user/limits', {}, timeLimit()),
    api.call('GET /api/markets/:marketId/quote', orderOf(bet), timeLimit()),
  ]);
  const due = max(0n, bet.amount - bettableCash(cash, limits));
  return { due, obstacle: obstacleTo(due, limits) };
}

export function useBetting(isOpen: boolean): Betting {
  const transfers = useTransfers(isOpen);
  const portfolio = usePortfolio();
  const limits = useOwnLimits().data;
  const placeOrder = usePlaceOrder();
  /** A bet from cash whose answer was lost. If it spent the cash, its retry must not ask the wallet. */
  const [unanswered, setUnanswered] = useState<Micros | null>(null);

  const cash = portfolio.data ? bettableCash(portfolio.data.cash, limits) : undefined;
  const dueFor = (amount: Micros): Micros =>
    amount === unanswered ? 0n : max(0n, amount - (cash ?? 0n));

  async function fromCash(bet: Bet): Promise<VerdictText> {
    setUnanswered(bet.amount);
    try {
      const order = await placeOrder.mutateAsync(orderOf(bet));
      const { filledAmount: amount, filledShares: shares, averagePrice: price } = order;
      return placedText({ amount, shares, price }, bet.outcomeLabel);
    } catch (error) {
      if (hasStatus(error, 400, 404, 409)) setUnanswered(null);
      const reason = explainError(error, 'Failed to place bet. Please try again.');
      return failure('Error placing bet', reason);
    }
  }

  async function withTransfer(user: UserView, bet: Bet): Promise<VerdictText | null> {
    let checked: Awaited<ReturnType<typeof validate>>;
    try {
      checked = await validate(bet);
    } catch (error) {
      refreshAfterTrade(bet.market.id);
      return failure('Bet Validation Issue', explainError(error));
    }
    const { due, obstacle } = checked;
    if (obstacle) return failure(obstacle.title, obstacle.description);
    if (due > dueFor(bet.amount)) {
      refreshAfterTrade(bet.market.id);
      return failure('Bet Validation Issue', CASH_CHANGED);
    }
    return due === 0n ? fromCash(bet) : transfers.send(user, due, pendingBetOf(bet));
  }

  const place: Betting['place'] = (user, bet) =>
    transfers.attempt(() => (dueFor(bet.amount) === 0n ? fromCash(bet) : withTransfer(user, bet)));

  const { stage, verdict, canSend } = transfers;
  const obstacleFor = (amount: Micros): Obstacle | null => obstacleTo(dueFor(amount), limits);
  return { stage, verdict, canSend, cash, dueFor, obstacleFor, place };
}
