import type { DepositRequest } from '../../../data/dialogs.ts';
import { useSite } from '../../../data/queries/site.ts';
import { useHasWallet } from './useMethods.ts';

/**
 * The Deposit sheet for a new account, which has no cash. Undefined where a wallet with real money
 * may be at hand, since that pays for a bet in one step.
 */
export function useFirstDeposit(deposit: DepositRequest): DepositRequest | undefined {
  const hasWallet = useHasWallet();
  if (useSite().data?.onRamp === 'practice') return { ...deposit, method: 'card' };
  return hasWallet ? undefined : deposit;
}
