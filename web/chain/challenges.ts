// Messages that a wallet signs to show whose it is. They move no money.
import bs58 from 'bs58';
import { api } from '../data/api.ts';
import { setUser } from '../data/session.ts';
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

/** Signs in to the account that has proven the wallet, which then connects by itself. */
export async function signInWith(wallet: Wallet): Promise<void> {
  const walletAddress = await wallet.connect();
  const challenge = await api.call('POST /api/auth/wallet/challenge', { walletAddress });
  const signature = await answer(wallet, challenge);
  const user = await api.call('POST /api/auth/wallet', { walletAddress, signature });
  preferWallet(wallet.kind);
  await setUser(user);
}
