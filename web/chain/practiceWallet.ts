// Signs in plain JavaScript, because `crypto.subtle` is missing on plain http.
import { ed25519 } from '@noble/curves/ed25519';
import { sha256 } from '@noble/hashes/sha2';
import bs58 from 'bs58';
import { invariant } from '#shared/invariant';
import { stored } from '../data/util/storage.ts';
import { NOT_CONNECTED, WalletError, type Wallet } from './wallet.ts';

const NO_STORAGE = 'The practice wallet needs this browser to allow storage for the site.';

/** A key pair for the local chain alone. It outlives a sign-out, so its name hides the account. */
export function practiceWallet(accountId: string): Wallet {
  const name = `hunch:practice-key:${bs58.encode(sha256(accountId))}`;

  function secretKey(): Uint8Array | null {
    const key = bs58.decodeUnsafe(stored.get(name) ?? '');
    return key?.length === 32 ? key : null;
  }

  function createKey(): Uint8Array {
    const key = crypto.getRandomValues(new Uint8Array(32));
    if (!stored.set(name, bs58.encode(key))) throw new WalletError(NO_STORAGE);
    return key;
  }

  function signature(bytes: Uint8Array): Uint8Array {
    const key = secretKey();
    if (!key) throw new WalletError(NOT_CONNECTED);
    return ed25519.sign(bytes, key);
  }

  const addressOf = (key: Uint8Array): string => bs58.encode(ed25519.getPublicKey(key));

  return {
    kind: 'practice',
    connect: () => Promise.resolve(addressOf(secretKey() ?? createKey())),
    trustedAddress() {
      const key = secretKey();
      return Promise.resolve(key && addressOf(key));
    },
    disconnect: () => Promise.resolve(),
    watch: () => () => undefined,
    signMessage: (message) => Promise.resolve(signature(message)),
    sign(transaction) {
      const [payer] = transaction.message.staticAccountKeys;
      invariant(payer, 'a transaction has a payer');
      transaction.addSignature(payer, signature(transaction.message.serialize()));
      return Promise.resolve(transaction);
    },
  };
}
