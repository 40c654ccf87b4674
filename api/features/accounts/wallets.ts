import type { Connection } from 'mongoose';
import { HunchError, invalidField } from '../../shared/errors.ts';
import type { Deps } from '../deps.ts';
import { redeemChallenge } from './challenges.ts';
import { duplicatedField, provenWallets, users } from './models.ts';
import { findUserByProvenWallet } from './users.ts';

export const MAX_REMEMBERED_WALLETS = 20;
const MAX_PROVEN_WALLETS = 100;

const NOT_AN_ANSWER =
  "The signature is not this wallet's answer to an open challenge. Ask for a new one and sign it.";

interface SignedChallenge {
  walletAddress: string;
  signature: string;
}

export async function hasProvenWallet(
  db: Connection,
  userId: string,
  address: string,
): Promise<boolean> {
  return (await provenWallets(db).exists({ _id: address, userId })) !== null;
}

/** Past the limit, the oldest is forgotten. */
export async function rememberWallet(
  db: Connection,
  userId: string,
  address: string,
): Promise<void> {
  await users(db).updateOne(
    { _id: userId, rememberedWallets: { $ne: address } },
    { $push: { rememberedWallets: { $each: [address], $slice: -MAX_REMEMBERED_WALLETS } } },
  );
}

export async function proveWallet(
  deps: Deps,
  userId: string,
  { walletAddress, signature }: SignedChallenge,
): Promise<void> {
  const { db, now } = deps;
  if (!(await redeemChallenge(deps, { walletAddress, userId }, signature))) {
    throw invalidField('signature', NOT_AN_ANSWER);
  }
  const others = await provenWallets(db).countDocuments({ userId, _id: { $ne: walletAddress } });
  if (others >= MAX_PROVEN_WALLETS) {
    throw new HunchError('limit_reached', `An account can prove ${MAX_PROVEN_WALLETS} wallets`);
  }
  try {
    await provenWallets(db).create({ _id: walletAddress, userId, provenAt: new Date(now()) });
  } catch (error) {
    if (!duplicatedField(error)) throw error;
    if (!(await hasProvenWallet(db, userId, walletAddress))) {
      throw new HunchError('wallet_taken', 'This wallet belongs to another account.');
    }
  }
  // Transfers from this wallet that had no known owner now have one.
  deps.wake('release-suspense');
}

/** The id of the account that has proven the wallet. */
export async function authenticateWallet(
  deps: Deps,
  { walletAddress, signature }: SignedChallenge,
): Promise<string> {
  if (!(await redeemChallenge(deps, { walletAddress, userId: null }, signature))) {
    throw new HunchError('invalid_credentials', NOT_AN_ANSWER);
  }
  const user = await findUserByProvenWallet(deps.db, walletAddress);
  if (user) return user.id;
  throw new HunchError(
    'invalid_credentials',
    'No account has proven this wallet. Log in with your email first, then connect it.',
  );
}
