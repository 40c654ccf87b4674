import { useEffect } from 'react';
import { MINUTE } from '#shared/time';
import type { UserView } from '#shared/views';
import { dropConnection, reconnectSilently } from '../../chain/connection.ts';
import { useSite } from '../../data/queries/site.ts';

/** After this, whoever logs in may be somebody else. */
const WISH_MS = 5 * MINUTE;
let wishedUntil = 0;

/** For a visitor who tried to sign in with a wallet that no account has proven. */
export function connectPhantomAfterLogin(): void {
  wishedUntil = Date.now() + WISH_MS;
}

function takeWish(): boolean {
  const wanted = Date.now() < wishedUntil;
  wishedUntil = 0;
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
