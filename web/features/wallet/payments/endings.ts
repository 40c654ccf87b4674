import { fromDecimal } from '#shared/money';
import type { PendingBet } from '../../../chain/pendingPayments.ts';
import type { Ending, Fill } from '../../../chain/settle.ts';
import { formatDollars, formatShares, formatTickCents } from '../../../ui/format.ts';
import { toast } from '../../../ui/toast.ts';
import { formatExactUsdc } from '../usdc.ts';
import type { VerdictText } from '../Verdict.tsx';

export function placedText({ amount, shares, price }: Fill, outcomeLabel: string): VerdictText {
  const bought = `${formatShares(shares)} shares of ${outcomeLabel} at ${formatTickCents(price)}`;
  return {
    tone: 'success',
    title: 'Bet placed',
    description: `${formatDollars(amount)} bought ${bought}.`,
  };
}

function cashText(amount: string, bet: PendingBet | null): VerdictText {
  const isCash = `${formatExactUsdc(fromDecimal(amount))} is now cash in your account`;
  if (!bet) return { tone: 'success', title: 'Deposit complete', description: `Your ${isCash}.` };
  return {
    tone: 'cash',
    title: 'Bet Processing Issue',
    description: `Two minutes passed, so no bet was placed. Your ${isCash}, to bet or withdraw.`,
  };
}

/** Always says where the money is. Null once the trader has signed out. */
export function endingText(ending: Ending, bet: PendingBet | null): VerdictText | null {
  switch (ending.is) {
    case 'placed':
      return placedText(ending.fill, bet?.outcomeLabel ?? 'your outcome');
    case 'cash':
      return cashText(ending.amount, bet);
    case 'refused':
      return { tone: 'cash', title: 'Error placing bet', description: ending.reason };
    case 'failed':
      return { tone: 'failure', title: 'Transaction failed', description: ending.reason };
    case 'unsent':
      return { tone: 'failure', title: 'Transfer Failed', description: ending.reason };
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
        description:
          'Hunch cannot tell yet whether your transfer arrived. If your wallet shows that it was sent, do not pay again: it becomes your cash once it is found.',
      };
    case 'signedOut':
      return null;
  }
}

export function announce({ tone, title, description }: VerdictText): void {
  toast[tone === 'success' ? 'success' : 'error']({ title, description });
}
