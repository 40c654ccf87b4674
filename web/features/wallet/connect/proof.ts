// The proof of a wallet. Its state outlives the button that began it, which goes on connecting.
import type { Credentials } from '#shared/endpoints/accounts';
import type { UserView } from '#shared/views';
import { signProof } from '../../../chain/challenges.ts';
import { connectWallet, type Connected } from '../../../chain/connection.ts';
import { causeOf, isUserRejection } from '../../../chain/transferErrors.ts';
import type { WalletKind } from '../../../chain/wallet.ts';
import { api, hasCode } from '../../../data/api/client.ts';
import { setUser } from '../../../data/session/session.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { createStore, useStore } from '../../../ui/hooks/store.ts';

export type Proof =
  | { step: 'idle' | 'signing' | 'taken' }
  | { step: 'reauthenticate'; signature: string }
  | { step: 'failed'; reason: string };

const IDLE: Proof = { step: 'idle' };
const latest = createStore<{ subject: string; proof: Proof }>({ subject: '', proof: IDLE });

const subjectOf = (user: UserView, { address }: Connected): string => `${user.id} ${address}`;

export function isProven(user: UserView, address: string): boolean {
  return user.wallets.some((wallet) => wallet.address === address && wallet.proven);
}

export function useProof(user: UserView, connected: Connected): Proof {
  const { subject, proof } = useStore(latest);
  return subject === subjectOf(user, connected) ? proof : IDLE;
}

function show(user: UserView, connected: Connected, proof: Proof): void {
  latest.set({ subject: subjectOf(user, connected), proof });
}

function afterFailure(error: unknown): Proof {
  if (isUserRejection(error)) return IDLE;
  if (hasCode(error, 'wallet_taken')) return { step: 'taken' };
  return { step: 'failed', reason: causeOf(error) };
}

/** Rejects only for wrong credentials. They are checked first, so the signature is still good. */
export async function finishProof(
  user: UserView,
  connected: Connected,
  signature: string,
  credentials?: Credentials,
): Promise<void> {
  try {
    const proof = { walletAddress: connected.address, signature, ...credentials };
    await setUser(await api.call('POST /api/user/wallet/proof', proof));
    show(user, connected, IDLE);
  } catch (error) {
    if (hasCode(error, 'wrong_password') || hasCode(error, 'wrong_passkey')) throw error;
    const isAsked = hasCode(error, 'password_required');
    show(user, connected, isAsked ? { step: 'reauthenticate', signature } : afterFailure(error));
  }
}

/** Never rejects: a wallet that is not proven can still bet, since the memo names the account. */
export async function prove(user: UserView, connected: Connected): Promise<void> {
  show(user, connected, { step: 'signing' });
  try {
    await finishProof(user, connected, await signProof(connected));
  } catch (error) {
    show(user, connected, afterFailure(error));
  }
}

/** Connects, and asks at once for the proof: a wallet that is proven after a deposit has to wait. */
export async function connect(kind: WalletKind, user: UserView): Promise<void> {
  // An earlier failure would otherwise stay on show beside a wallet that has now connected.
  toast.dismiss();
  try {
    const connected = await connectWallet(kind, user.id);
    // Android opens a wallet app only on a tap, so there the proof waits for its button.
    if (!connected || isProven(user, connected.address) || kind === 'mobile') return;
    await prove(user, connected);
  } catch (error) {
    const cause = isUserRejection(error) ? '' : ` ${causeOf(error)}`;
    const description = `Failed to connect wallet. Please try again.${cause}`;
    toast.error({ title: 'Connection failed', description });
  }
}
