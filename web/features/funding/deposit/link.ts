// `?deposit=25` opens the Deposit sheet on any page, and `&by=card` chooses the way to pay.
import { useEffect } from 'react';
import { useSearchParams } from 'react-router-dom';
import { parseMicros, toDecimal, type Micros } from '#shared/money';
import { openDialog, type DepositRequest } from '../../../data/dialogs.ts';
import { useSession } from '../../../data/session/session.ts';

export function withDeposit(path: string, amount: Micros): string {
  const { pathname, searchParams } = new URL(path, location.origin);
  searchParams.set('deposit', amount > 0n ? toDecimal(amount) : '');
  return `${pathname}?${searchParams.toString()}`;
}

/** A visitor logs in first. The terms leave the address, or a reload would ask again. */
export function useDepositFromUrl(): void {
  const [params, setParams] = useSearchParams();
  const { status } = useSession();
  useEffect(() => {
    // The router's copy lags behind.
    const current = new URLSearchParams(location.search);
    const typed = current.get('deposit');
    if (typed === null || (status !== 'signedIn' && status !== 'signedOut')) return;
    const amount = parseMicros(typed);
    const deposit: DepositRequest = {
      kind: 'deposit',
      amount: amount.ok ? toDecimal(amount.value) : undefined,
      method: current.get('by') === 'card' ? 'card' : undefined,
    };
    current.delete('deposit');
    current.delete('by');
    setParams(current, { replace: true });
    openDialog(status === 'signedIn' ? deposit : { kind: 'login', next: deposit });
  }, [params, setParams, status]);
}
