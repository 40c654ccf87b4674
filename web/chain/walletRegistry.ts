// The wallets that this device offers besides Phantom's own provider.
import { getWallets } from '@wallet-standard/app';
import type { Wallet as Registered } from '@wallet-standard/base';
import { useSyncExternalStore } from 'react';
import type { Cluster } from '#shared/custody/clusters';
import { findPhantom } from './phantom.ts';

const SIGNERS = ['solana:signAndSendTransaction', 'solana:signTransaction'];

function canPay({ features }: Registered): boolean {
  return 'standard:connect' in features && SIGNERS.some((name) => name in features);
}

function subscribe(listener: () => void): () => void {
  const wallets = getWallets();
  const subscriptions = [wallets.on('register', listener), wallets.on('unregister', listener)];
  return () => subscriptions.forEach((stop) => stop());
}

/** By the Wallet Standard. Phantom registers there too, and is left out if it has its provider. */
export function useStandardWallets(): Registered[] {
  const all = useSyncExternalStore(subscribe, () => getWallets().get());
  return all.filter((wallet) => canPay(wallet) && !(wallet.name === 'Phantom' && findPhantom()));
}

/** An extension may register after the page has started, and one that is gone never does. */
export function whenRegistered(name: string): Promise<Registered> {
  return new Promise((resolve) => {
    function look(): void {
      const found = getWallets()
        .get()
        .find((wallet) => wallet.name === name && canPay(wallet));
      if (!found) return;
      stop();
      resolve(found);
    }
    const stop = subscribe(look);
    look();
  });
}

/** Only Chrome on Android reaches a wallet app, and no such app knows the local chain. */
export function offersMobileWallet(cluster: Cluster | undefined): boolean {
  const { userAgent } = navigator;
  const isChrome = /Android.*Chrome\//.test(userAgent) && !/; wv\)|Version\//.test(userAgent);
  return isChrome && isSecureContext && cluster !== undefined && cluster !== 'localnet';
}
