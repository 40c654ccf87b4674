import { useSite } from '../queries/site.ts';

/** A browser inside an app has the interface, but passkeys only for that app's own domains. */
const IN_AN_APP = /Phantom|; wv\)/;

/** Whether this browser can have passkeys at this address. */
export function useSupportsPasskeys(): boolean {
  const isAtOrigin = useSite().data?.passkeyOrigin === location.origin;
  return isAtOrigin && 'PublicKeyCredential' in window && !IN_AN_APP.test(navigator.userAgent);
}
