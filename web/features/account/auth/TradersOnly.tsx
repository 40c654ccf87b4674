import { useEffect, useRef, type ReactNode } from 'react';
import { Outlet, useLocation, useNavigate } from 'react-router-dom';
import { openDialog } from '../../../data/dialogs.ts';
import { useSession } from '../../../data/session/session.ts';
import { announceLoggedOut } from './loginRedirect.ts';
import { SessionGate } from './SessionGate.tsx';

/** A layout route. A visitor is asked to log in and comes back; one who signs out just leaves. */
export function TradersOnly(): ReactNode {
  const { status } = useSession();
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const wasSignedIn = useRef(false);

  useEffect(() => {
    if (status === 'signedIn') wasSignedIn.current = true;
    if (status !== 'signedOut') return;
    if (!wasSignedIn.current) {
      announceLoggedOut(pathname);
      openDialog({ kind: 'login', next: pathname + search });
    }
    void navigate('/', { replace: true });
  }, [status, pathname, search, navigate]);

  return <SessionGate trader={<Outlet />} visitor={null} />;
}
