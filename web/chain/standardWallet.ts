// A wallet of the Wallet Standard, as Hunch needs one.
import type {
  SolanaSignAndSendTransactionFeature,
  SolanaSignMessageFeature,
  SolanaSignTransactionFeature,
} from '@solana/wallet-standard-features';
import type { IdentifierString, Wallet as Registered, WalletAccount } from '@wallet-standard/base';
import type {
  StandardConnectFeature,
  StandardDisconnectFeature,
  StandardEventsFeature,
} from '@wallet-standard/features';
import bs58 from 'bs58';
import type { Cluster } from '#shared/custody/clusters';
import { at } from '#shared/invariant';
import { isUserRejection, REFUSED } from './transferErrors.ts';
import { NOT_CONNECTED, WalletError, type Wallet, type WalletKind } from './wallet.ts';

type Features = StandardConnectFeature &
  Partial<
    StandardDisconnectFeature &
      StandardEventsFeature &
      SolanaSignMessageFeature &
      SolanaSignTransactionFeature &
      SolanaSignAndSendTransactionFeature
  >;

export const CHAINS: Record<Cluster, IdentifierString> = {
  'mainnet-beta': 'solana:mainnet',
  devnet: 'solana:devnet',
  localnet: 'solana:localnet',
};

/** The Mobile Wallet Adapter's codes for a refused connection and a refused signature. */
const DECLINED_IN_APP: unknown[] = [-1, -3];

/** The standard names no errors, so a refusal is known by what wallets commonly say. */
function wasDeclined(error: unknown): boolean {
  if (isUserRejection(error)) return true;
  if (!(error instanceof Error)) return false;
  if ('code' in error && DECLINED_IN_APP.includes(error.code)) return true;
  return /user (rejected|declined|denied)/i.test(error.message) || wasDeclined(error.cause);
}

/** Any other code is dropped, since it need not mean what Phantom's does. */
async function ask<Answer>(request: Promise<Answer>): Promise<Answer> {
  try {
    return await request;
  } catch (cause) {
    const { message = 'The wallet gave no reason.' } = Object(cause) as { message?: string };
    throw Object.assign(new Error(message, { cause }), wasDeclined(cause) && { code: REFUSED });
  }
}

/** A wallet may also hold accounts on other chains. */
function onSolana(accounts: readonly WalletAccount[]): WalletAccount | undefined {
  return accounts.find(({ chains }) => chains.some((chain) => chain.startsWith('solana:')));
}

export function standardWallet(registered: Registered, kind: WalletKind, cluster: Cluster): Wallet {
  const chain = CHAINS[cluster];
  // Read at each use: a wallet app tells what it can do only once it is connected.
  const features = (): Features => registered.features as Features;

  function feature<Name extends keyof Features>(
    name: Name,
    task: string,
  ): NonNullable<Features[Name]> {
    const found = features()[name];
    if (!found) throw new WalletError(`${registered.name} cannot ${task}. Use another wallet.`);
    return found;
  }

  function account(): WalletAccount {
    const selected = onSolana(registered.accounts);
    if (!selected) throw new WalletError(NOT_CONNECTED);
    return selected;
  }

  const signAndSend: Wallet['signAndSend'] = async (unsigned) => {
    const sender = feature('solana:signAndSendTransaction', 'send a transfer');
    const input = { account: account(), chain, transaction: unsigned.serialize() };
    return bs58.encode(at(await ask(sender.signAndSendTransaction(input)), 0).signature);
  };

  return {
    kind,
    icon: registered.icon,
    async connect() {
      await ask(features()['standard:connect'].connect());
      return account().address;
    },
    async trustedAddress() {
      if (!onSolana(registered.accounts)) {
        const connecting = features()['standard:connect'].connect({ silent: true });
        await connecting.catch(() => undefined);
      }
      return onSolana(registered.accounts)?.address ?? null;
    },
    disconnect: async () => features()['standard:disconnect']?.disconnect(),
    watch(listener) {
      const stop = features()['standard:events']?.on('change', ({ accounts }) => {
        if (accounts) listener(onSolana(accounts)?.address ?? null);
      });
      return () => stop?.();
    },
    async signMessage(message) {
      const signer = feature('solana:signMessage', 'sign a message');
      return at(await ask(signer.signMessage({ account: account(), message })), 0).signature;
    },
    async sign(unsigned) {
      const signer = feature('solana:signTransaction', 'sign for the practice chain');
      // A wallet refuses a chain that it does not know, and signs for any if none is named.
      const named = registered.chains.includes(chain) ? { chain } : {};
      const input = { account: account(), transaction: unsigned.serialize(), ...named };
      const { signedTransaction } = at(await ask(signer.signTransaction(input)), 0);
      return (await import('./transaction.ts')).decodeTransaction(signedTransaction);
    },
    get signAndSend() {
      return features()['solana:signAndSendTransaction'] && signAndSend;
    },
  };
}
