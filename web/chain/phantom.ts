import type { VersionedTransaction } from '@solana/web3.js';
import type { Wallet } from './wallet.ts';

type Key = { toString: () => string };
type ProviderEvent = 'connect' | 'disconnect' | 'accountChanged';
type Listener = (key?: Key | null) => void;

interface Provider {
  isPhantom?: boolean;
  connect: (options?: { onlyIfTrusted: boolean }) => Promise<{ publicKey: Key }>;
  disconnect: () => Promise<void>;
  on: (event: ProviderEvent, listener: Listener) => void;
  removeListener: (event: ProviderEvent, listener: Listener) => void;
  signMessage: (message: Uint8Array, display: 'utf8') => Promise<{ signature: Uint8Array }>;
  signTransaction: (transaction: VersionedTransaction) => Promise<VersionedTransaction>;
  signAndSendTransaction: (transaction: VersionedTransaction) => Promise<{ signature: string }>;
}

function watch(provider: Provider, listener: (address: string | null) => void): () => void {
  // `accountChanged` has no key when the wallet locks, or the new account has not trusted Hunch.
  const changed: Listener = (key) => listener(key?.toString() ?? null);
  const ended: Listener = () => listener(null);
  const listeners: [ProviderEvent, Listener][] = [
    ['connect', changed],
    ['accountChanged', changed],
    ['disconnect', ended],
  ];
  for (const [event, handler] of listeners) provider.on(event, handler);
  return () => listeners.forEach(([event, handler]) => provider.removeListener(event, handler));
}

/** Null without the extension, and in every phone browser but Phantom's own. */
export function findPhantom(): Wallet | null {
  const provider = (window as { phantom?: { solana?: Provider } }).phantom?.solana;
  if (!provider?.isPhantom) return null;
  return {
    kind: 'phantom',
    connect: async () => (await provider.connect()).publicKey.toString(),
    trustedAddress: () =>
      provider.connect({ onlyIfTrusted: true }).then(
        ({ publicKey }) => publicKey.toString(),
        () => null,
      ),
    disconnect: () => provider.disconnect(),
    watch: (listener) => watch(provider, listener),
    signMessage: async (message) => (await provider.signMessage(message, 'utf8')).signature,
    sign: (transaction) => provider.signTransaction(transaction),
    signAndSend: async (transaction) =>
      (await provider.signAndSendTransaction(transaction)).signature,
  };
}
