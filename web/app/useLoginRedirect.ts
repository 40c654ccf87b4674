import { useEffect } from 'react';
import { unauthorized } from '../data/api.ts';
import { toast } from '../ui/toast.ts';

const REDIRECT_DELAY_MS = 500;

/** Tells a trader whose session has ended, then takes them to log in. */
export function useLoginRedirect(): void {
  useEffect(() => {
    let redirect: number | undefined;
    return unauthorized.subscribe(() => {
      if (redirect !== undefined) return;
      const next =
        location.pathname === '/portfolio' ? 'Logging in again...' : 'Please log in again.';
      toast.error({ title: 'Unauthorized', description: `You are logged out. ${next}` });
      redirect = window.setTimeout(() => {
        redirect = undefined;
        location.assign('/api/login');
      }, REDIRECT_DELAY_MS);
    });
  }, []);
}
