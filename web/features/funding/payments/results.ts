import type { Side } from '#shared/markets/trading';
import { fromDecimal, type Micros } from '#shared/money';
import type { TransferResult, Fill } from '../../../chain/confirmation.ts';
import type { PendingBet } from '../../../chain/pendingPayments.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { formatDollars, formatShares, formatTickCents } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';
import { venueName } from '../../../venue/look.ts';
import { formatExactUsdc, formatUsdc } from '../../wallet/index.ts';

export interface PaymentResult {
  /** `cash`: no bet was placed, and the money is cash. `held`: the end is not known yet. */
  tone: 'waiting' | 'success' | 'cash' | 'held' | 'expired' | 'failure';
  title: string;
  description: string;
}

export function failure(title: string, description: string): PaymentResult {
  return { tone: 'failure', title, description };
}

export function insufficientBalance(needed: Micros, available: Micros): PaymentResult {
  return failure(
    'Insufficient USDC balance',
    `You need ${formatExactUsdc(needed)} but have ${formatUsdc(available)} in your wallet.`,
  );
}

function describeShares(side: Side, fill: Fill, label: string): [title: string, sentence: string] {
  const shares = fromDecimal(fill.shares);
  const pairs = fromDecimal(fill.redeemed ?? '0');
  if (side === 'sell' || pairs === 0n) {
    const [title, verb] = side === 'buy' ? ['Bet placed', 'Bought'] : ['Shares sold', 'Sold'];
    const cost = `${formatTickCents(fill.price)} for ${formatDollars(fill.amount)}`;
    return [title, `${verb} ${formatShares(shares)} shares of ${label} at ${cost}.`];
  }
  const back = `${formatShares(pairs)} of your shares on the other side became ${formatDollars(pairs)} of cash`;
  const kept =
    shares > pairs ? ` You gained ${formatShares(shares - pairs)} shares of ${label}.` : '';
  return ['Shares cashed out', `You paid ${formatDollars(fill.amount)}, and ${back}.${kept}`];
}

export function describeFill(side: Side, fill: Fill, label: string): PaymentResult {
  const [title, sentence] = describeShares(side, fill, label);
  return { tone: 'success', title, description: sentence + describeCancelled(fill) };
}

/** A sentence to append, or nothing. */
export function describeCancelled({ cancelledOrders }: Pick<Fill, 'cancelledOrders'>): string {
  return cancelledOrders ? ` It cancelled ${plural(cancelledOrders, 'open order')} of yours.` : '';
}

const nowCash = (amount: Micros): string =>
  `${formatExactUsdc(amount)} is now cash in your account`;

export function describeDeposit(amount: Micros): PaymentResult {
  return { tone: 'success', title: 'Deposit complete', description: `Your ${nowCash(amount)}.` };
}

function describeCredit(credited: string, bet: PendingBet | null): PaymentResult {
  const amount = fromDecimal(credited);
  if (!bet) return describeDeposit(amount);
  return {
    tone: 'cash',
    title: 'Bet Processing Issue',
    description: `Two minutes passed, so no bet was placed. Your ${nowCash(amount)}, to bet or withdraw.`,
  };
}

/** Always says where the money is. Null once the trader has signed out. */
export function describeTransfer(
  result: TransferResult,
  bet: PendingBet | null,
): PaymentResult | null {
  switch (result.is) {
    case 'placed':
      return describeFill('buy', result.fill, bet?.outcomeLabel ?? 'your outcome');
    case 'cash':
      return describeCredit(result.amount, bet);
    case 'refused':
      return { tone: 'cash', title: 'Error placing bet', description: result.reason };
    case 'failed':
      return failure('Transaction failed', result.reason);
    case 'unsent':
      return failure('Transfer Failed', result.reason);
    case 'expired':
      return {
        tone: 'expired',
        title: 'Nothing was sent',
        description: `The approval took too long and the transfer expired${bet ? ', so no bet was placed' : ''}. Your USDC is still in your wallet.`,
      };
    case 'unknown':
      return {
        tone: 'held',
        title: 'Transfer not confirmed',
        description: `${venueName()} cannot tell yet whether your transfer arrived. If your wallet shows that it was sent, do not pay again: it becomes your cash once it is found.`,
      };
    case 'signedOut':
      return null;
  }
}

export function announce({ tone, title, description }: PaymentResult): void {
  toast[tone === 'success' ? 'success' : 'error']({ title, description });
}
