// Where an account's money may go: to a wallet that it has proven, or an address that it has saved.
import type { Connection } from 'mongoose';
import { readTimeline } from '../../../ledger/index.ts';
import type { Deps } from '../../deps.ts';
import { provenWallets, savedAddresses, savedAddressId, type Destination } from '../tables.ts';
import { walletWaitEnd } from './wait.ts';
import { findProvenWallets, HOLDS_JOB } from './wallets.ts';

interface Payee {
  accountId: string;
  walletAddress: string;
}

/** Answers with a look-up for these payees. Of one that is both, it gives the shorter wait. */
export async function findDestinations(
  db: Connection,
  payees: Payee[],
): Promise<(payee: Payee) => Destination | undefined> {
  const idOf = ({ accountId, walletAddress }: Payee): string =>
    savedAddressId(accountId, walletAddress);
  const addresses = payees.map(({ walletAddress }) => walletAddress);
  const [wallets, saved] = await Promise.all([
    findProvenWallets(db, addresses),
    savedAddresses(db)
      .find({ _id: { $in: payees.map(idOf) } })
      .lean(),
  ]);
  const savedById = new Map(saved.map((row) => [row._id, row]));
  return (payee) =>
    [wallets.get(payee.walletAddress), savedById.get(idOf(payee))]
      .filter((row) => row?.userId === payee.accountId)
      .sort((a, b) => (a?.payableAt ?? 0) - (b?.payableAt ?? 0))[0];
}

/** Answers with how many there were. */
export async function removeWaitingDestinations(deps: Deps, userId: string): Promise<number> {
  const { db, settings } = deps;
  const timeline = await readTimeline(deps);
  const waitingAmong = (rows: Destination[]): { userId: string; _id: { $in: string[] } } => {
    const waiting = rows.filter((row) => walletWaitEnd(row, timeline, settings) > timeline.now);
    return { userId, _id: { $in: waiting.map(({ _id }) => _id) } };
  };
  const [wallets, saved] = [provenWallets(db), savedAddresses(db)];
  const ofWallets = await wallets.deleteMany(waitingAmong(await wallets.find({ userId }).lean()));
  const ofSaved = await saved.deleteMany(waitingAmong(await saved.find({ userId }).lean()));
  deps.wake(HOLDS_JOB);
  return ofWallets.deletedCount + ofSaved.deletedCount;
}

/** The accounts that have proven or saved an address. */
export async function accountsPaying(db: Connection, address: string): Promise<string[]> {
  const found = await Promise.all([
    provenWallets(db).distinct('userId', { _id: address }),
    savedAddresses(db).distinct('userId', { address }),
  ]);
  return found.flat();
}
