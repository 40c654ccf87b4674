import { useEffect } from 'react';
import type { UserView } from '#shared/views';
import { dropConnection, reconnectSilently } from '../../chain/connection.ts';
import { useSite } from '../../data/queries/site.ts';

let wantsPhantom = false;

/** For a visitor who tried to sign in with a wallet that no account has proven. */
export function connectPhantomAfterLogin(): void {
  wantsPhantom = true;
}

function takeWish(): boolean {
  const wanted = wantsPhantom;
  wantsPhantom = false;
  return wanted;
}

/** Keeps the account's own wallet connected for as long as the account is signed in. */
export function useAccountWallet(user: UserView): void {
  const cluster = useSite().data?.cluster;
  useEffect(() => dropConnection, []);
  useEffect(() => {
    if (!cluster) return;
    // Now, while the password is fresh and no deposit can have made the wallet wait.
    if (takeWish()) void import('./connect/proof.ts').then((it) => it.connect('phantom', user));
    else void reconnectSilently(user, cluster);
  }, [user, cluster]);
}
