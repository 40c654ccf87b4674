// A wallet app on the same Android phone, by the Mobile Wallet Adapter. Import it lazily.
import {
  createDefaultAuthorizationCache,
  createDefaultChainSelector,
  LocalSolanaMobileWalletAdapterWallet,
} from '@solana-mobile/wallet-standard-mobile';
import type { Cluster } from '#shared/custody/clusters';
import { venueName } from '../venue/look.ts';
import { CHAINS, standardWallet } from './standardWallet.ts';
import { WalletError, type Wallet } from './wallet.ts';

const LOOPBACK = { name: 'loopback-network' as PermissionName };
const NO_APP = 'No wallet app answered. Install one, such as Phantom or Solflare.';
const TAP_AGAIN = `${venueName()} can now reach your wallet app. Tap it again to connect.`;
const BLOCKED = `Chrome does not let ${venueName()} reach apps on this device. Allow that in the site's settings.`;

/**
 * The page reaches the app on a local port, which Chrome lets it do only by permission. The adapter
 * would ask in a dialog of its own, which an open sheet covers.
 */
async function requireLoopback(): Promise<void> {
  // An older Chrome has no such permission.
  const permission = await navigator.permissions.query(LOOPBACK).catch(() => null);
  if (!permission || permission.state === 'granted') return;
  if (permission.state === 'prompt') await fetch('http://localhost').catch(() => undefined);
  // Only a fresh tap may open another app.
  const { state } = await navigator.permissions.query(LOOPBACK);
  throw new WalletError(state === 'granted' ? TAP_AGAIN : BLOCKED);
}

export function mobileWallet(cluster: Cluster): Wallet {
  const authorizationCache = createDefaultAuthorizationCache();
  const adapter = new LocalSolanaMobileWalletAdapterWallet({
    appIdentity: { name: venueName(), uri: location.origin },
    authorizationCache,
    chains: [CHAINS[cluster]],
    chainSelector: createDefaultChainSelector(),
    onWalletNotFound: () => Promise.reject(new Error(NO_APP)),
  });
  const wallet = standardWallet(adapter, 'mobile', cluster);
  const { connect } = wallet;
  return Object.assign(wallet, {
    async connect() {
      await requireLoopback();
      // What is kept may be another account's, and would connect with no word from the app.
      await authorizationCache.clear();
      return connect();
    },
  });
}
