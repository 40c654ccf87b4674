// The proof of a wallet. Its state outlives the button that began it, which goes on connecting.
import type { UserView } from '#shared/views';
import { signProof } from '../../../chain/challenges.ts';
import { connectWallet, type Connected } from '../../../chain/connection.ts';
import { causeOf, isUserRejection } from '../../../chain/transferErrors.ts';
import type { WalletKind } from '../../../chain/wallet.ts';
import { api, hasStatus } from '../../../data/api/client.ts';
import { setUser } from '../../../data/session/session.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { createStore, useStore } from '../../../ui/hooks/store.ts';

export type Proof =
  | { step: 'idle' | 'signing' | 'taken' }
  | { step: 'password'; signature: string; error?: string }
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

function afterFailure(error: unknown, signature: string | undefined): Proof {
  if (isUserRejection(error)) return IDLE;
  if (hasStatus(error, 409) && error.code === 'wallet_taken') return { step: 'taken' };
  // The server checks the password first, so the signature is still good.
  if (signature && hasStatus(error, 403)) {
    if (error.code === 'password_required') return { step: 'password', signature };
    if (error.code === 'wrong_password') {
      return { step: 'password', signature, error: error.explanation };
    }
  }
  return { step: 'failed', reason: causeOf(error) };
}

/** Never rejects: a wallet that is not proven can still bet, since the memo names the account. */
export async function prove(
  user: UserView,
  connected: Connected,
  retry?: { signature: string; password: string },
): Promise<void> {
  const show = (proof: Proof): void => latest.set({ subject: subjectOf(user, connected), proof });
  let signature = retry?.signature;
  try {
    if (!signature) {
      show({ step: 'signing' });
      signature = await signProof(connected);
    }
    const proof = { walletAddress: connected.address, signature, password: retry?.password };
    await setUser(await api.call('POST /api/user/wallet/proof', proof));
    show(IDLE);
  } catch (error) {
    show(afterFailure(error, signature));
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
