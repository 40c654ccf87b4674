// Messages that a wallet signs to show whose it is. They move no money.
import bs58 from 'bs58';
import { api, hasCode } from '../data/api/client.ts';
import { setUser } from '../data/session/session.ts';
import { confirmAccount, preferWallet, type Connected } from './connection.ts';
import type { Wallet } from './wallet.ts';

async function answer(wallet: Wallet, { message }: { message: string }): Promise<string> {
  return bs58.encode(await wallet.signMessage(new TextEncoder().encode(message)));
}

/** The signature that proves the wallet to the signed-in account. */
export async function signProof(connected: Connected): Promise<string> {
  await confirmAccount(connected);
  const walletAddress = connected.address;
  const challenge = await api.call('POST /api/user/wallet/challenge', { walletAddress });
  return answer(connected.wallet, challenge);
}

/**
 * Signs in to the account that has proven the wallet, which then connects by itself. If that needs
 * a code, it answers with the way to finish, which asks the wallet nothing more.
 */
export async function signInWith(
  wallet: Wallet,
): Promise<((code: string) => Promise<void>) | null> {
  const walletAddress = await wallet.connect();
  const challenge = await api.call('POST /api/auth/wallet/challenge', { walletAddress });
  const signature = await answer(wallet, challenge);

  async function finish(code?: string): Promise<void> {
    const user = await api.call('POST /api/auth/wallet', { walletAddress, signature, code });
    preferWallet(wallet.kind);
    await setUser(user);
  }

  try {
    await finish();
    return null;
  } catch (error) {
    if (hasCode(error, 'code_required')) return finish;
    throw error;
  }
}
