import { useEffect, type ReactNode } from 'react';
import { dropConnection, reconnectSilently } from '../../chain/connection.ts';
import { useAccountId } from '../../data/session.ts';
import { useSite } from '../../data/site.ts';

export function WalletDialogs(): ReactNode {
  const accountId = useAccountId();
  const cluster = useSite().data?.cluster;
  useEffect(() => {
    if (!accountId || !cluster) return;
    void reconnectSilently(accountId, cluster);
    return dropConnection;
  }, [accountId, cluster]);
  return null;
}
