import { noop } from '@tanstack/react-query';
import { useCallback, useEffect, useState } from 'react';
import { openDialog } from '../dialogs.ts';
import { useUser } from '../session/session.ts';
import { stored } from '../util/storage.ts';
import { useSupportsPasskeys } from './support.ts';

const OFFERED_KEY = 'hunch:passkey-offered';

/**
 * For after a bet. Opens the offer of a passkey and answers true, once on a device that can keep
 * one itself, if the account has none.
 */
export function usePasskeyOffer(): () => boolean {
  const user = useUser();
  const accountId = useSupportsPasskeys() && user?.passkeys === 0 ? user.id : null;
  const [hasAuthenticator, setHasAuthenticator] = useState(false);
  useEffect(() => {
    if (accountId === null) return;
    const asking = PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable();
    asking.then(setHasAuthenticator, noop);
  }, [accountId]);

  return useCallback(() => {
    if (accountId === null || !hasAuthenticator) return false;
    // Where the offer cannot be remembered, it would follow every bet.
    const key = `${OFFERED_KEY}:${accountId}`;
    if (stored.get(key) !== null || !stored.set(key, 'yes')) return false;
    openDialog({ kind: 'passkey' });
    return true;
  }, [accountId, hasAuthenticator]);
}
