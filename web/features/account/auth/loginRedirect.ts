import { useEffect } from 'react';
import { useSearchParams } from 'react-router-dom';
import { INVITATION_PARAMETER } from '#shared/venue/invitations';
import { unauthorized } from '../../../data/api/client.ts';
import { openDialog } from '../../../data/dialogs.ts';
import { rememberInvitation } from '../../../data/session/invitation.ts';
import { toast } from '../../../ui/feedback/toast.ts';

const REDIRECT_DELAY_MS = 500;
/** Kept in the tab's storage, because the way through /api/login reloads the page. */
const RETURN_KEY = 'hunch:return-to';

function takeReturnPath(): string | undefined {
  try {
    const path = sessionStorage.getItem(RETURN_KEY);
    sessionStorage.removeItem(RETURN_KEY);
    return path ?? undefined;
  } catch {
    return undefined;
  }
}

function keepReturnPath(): void {
  try {
    sessionStorage.setItem(RETURN_KEY, location.pathname + location.search);
  } catch {
    // With storage blocked, logging in leads to the home page.
  }
}

export function announceLoggedOut(pathname: string): void {
  const next = pathname === '/portfolio' ? 'Logging in again...' : 'Please log in again.';
  toast.error({ title: 'Unauthorized', description: `You are logged out. ${next}` });
}

/** Tells a trader whose session has ended, then takes them to log in. */
export function useLoginRedirect(): void {
  useEffect(() => {
    let redirect: number | undefined;
    return unauthorized.subscribe(() => {
      if (redirect !== undefined) return;
      announceLoggedOut(location.pathname);
      keepReturnPath();
      redirect = window.setTimeout(() => {
        redirect = undefined;
        location.assign('/api/login');
      }, REDIRECT_DELAY_MS);
    });
  }, []);
}

/** `?login=1`, the other end of that redirect, and an invitation open a dialog and leave the address. */
export function useLoginFromUrl(): void {
  const [params, setParams] = useSearchParams();
  useEffect(() => {
    // The router's copy lags behind, and would have the return path taken twice.
    const current = new URLSearchParams(location.search);
    const invitation = current.get(INVITATION_PARAMETER);
    if (!current.has('login') && invitation === null) return;
    current.delete('login');
    current.delete(INVITATION_PARAMETER);
    setParams(current, { replace: true });
    if (invitation) rememberInvitation(invitation);
    openDialog(
      invitation === null ? { kind: 'login', next: takeReturnPath() } : { kind: 'signup' },
    );
  }, [params, setParams]);
}
