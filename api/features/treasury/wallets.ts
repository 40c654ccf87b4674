// Hunch's wallets other than the treasury, in the books and on chain, as of a slot.
import type { ClientSession, Connection } from 'mongoose';
import { totalOf } from '../../ledger/index.ts';
import { max, min, sum, type Micros } from '../../shared/money.ts';
import { ACCOUNTS_PER_CALL, readUsdc, readUsdcAccounts } from '../../solana/index.ts';
import {
  coldWallets,
  custodyRecordsIn,
  internalTransfers,
  walletBalances,
} from '../custody/index.ts';
import { deposits, type MoneyDeps } from '../deposits/index.ts';

type Change = [tokenAccount: string, change: Micros];

async function changesAfter(
  db: Connection,
  slot: number,
  session: ClientSession,
): Promise<Change[]> {
  const later = { slot: { $gt: slot } };
  const received = await deposits.model(db).find(later, null, { session }).lean();
  const moved = await internalTransfers.model(db).find(later, null, { session }).lean();
  return [
    ...received.map(({ tokenAccount, amount }) => ({ tokenAccount, change: amount })),
    ...moved.flatMap(({ changes }) => changes),
  ].flatMap(({ tokenAccount, change }): Change[] => (tokenAccount ? [[tokenAccount, change]] : []));
}

/** By token account. What has been recorded of later slots is taken back out. */
export async function readWalletsAt(
  db: Connection,
  slot: number,
  tokenAccounts: string[],
  session: ClientSession,
): Promise<Map<string, Micros>> {
  if (tokenAccounts.length === 0) return new Map();
  const asked = { _id: { $in: tokenAccounts } };
  const rows = await walletBalances.model(db).find(asked, null, { session }).lean();
  const amounts = new Map(rows.map(({ _id, amount }) => [_id, amount]));
  for (const [id, change] of await changesAfter(db, slot, session)) {
    const amount = amounts.get(id);
    if (amount !== undefined) amounts.set(id, amount - change);
  }
  return amounts;
}

export interface WalletTotals {
  unswept: Micros;
  /** Hunch's net transfers to its cold wallets. */
  cold: Micros;
}

export async function readWalletTotalsAt(
  db: Connection,
  slot: number,
  session: ClientSession,
): Promise<WalletTotals> {
  const cold = await walletBalances.model(db).find({ cold: true }, null, { session }).lean();
  const changes = await changesAfter(db, slot, session);
  const later = (isCold: boolean): Micros =>
    sum(changes.flatMap(([id, by]) => (cold.some(({ _id }) => _id === id) === isCold ? by : [])));
  const unswept = await totalOf(db, walletBalances, { cold: false, amount: { $ne: 0n } }, session);
  return {
    unswept: unswept - later(false),
    cold: sum(cold.map(({ amount }) => amount)) - later(true),
  };
}

interface WalletReading {
  slot: number;
  hot: Micros;
  /** By token account. */
  personal: Map<string, Micros>;
  cold: Map<string, Micros>;
}

/** One call, so one slot: the treasury, the cold wallets and the addresses that hold the most. */
export async function readWallets(
  { db, chain }: Pick<MoneyDeps, 'db' | 'chain'>,
  minSlot: number,
): Promise<WalletReading> {
  const records = custodyRecordsIn(db);
  const cold = await records.coldWallets();
  const largest = await records.largestUnswept(ACCOUNTS_PER_CALL - 1 - cold.length);
  if (cold.length + largest.length === 0) {
    const { slot, amount } = await readUsdc(chain, chain.depositAddress, minSlot);
    return { slot, hot: amount, personal: new Map(), cold: new Map() };
  }
  const personal = await records.addressesAmong(largest.map(({ _id }) => _id));
  const treasury = { _id: chain.depositTokenAccount, address: chain.depositAddress };
  const all = [treasury, ...cold, ...personal];
  const wallets = all.map(({ _id, address }) => ({ address, tokenAccount: _id }));
  const { slot, accounts } = await readUsdcAccounts(chain, wallets, minSlot);
  const amounts = all.map(({ _id }, index): Change => [_id, accounts[index]?.amount ?? 0n]);
  return {
    slot,
    hot: accounts[0]?.amount ?? 0n,
    cold: new Map(amounts.slice(1, 1 + cold.length)),
    personal: new Map(amounts.slice(1 + cold.length)),
  };
}

/** Where the USDC that counts in the reserves lies. */
export interface Holdings {
  hot: Micros;
  unswept: Micros;
  cold: { address: string; balance: Micros; counted: Micros }[];
}

/**
 * Addresses beyond the largest count as their own finalized transactions add up. A cold wallet
 * counts for no more than Hunch has sent there, since it may also hold the host's own money.
 */
export async function countHoldings(
  db: Connection,
  { slot, hot, personal, cold }: WalletReading,
  owed: Micros,
  session: ClientSession,
): Promise<Holdings> {
  const books = await readWalletsAt(db, slot, [...personal.keys(), ...cold.keys()], session);
  const differences = [...personal].map(([id, amount]) => amount - (books.get(id) ?? 0n));
  const unswept = max(0n, (await readWalletTotalsAt(db, slot, session)).unswept + sum(differences));
  const rows = await coldWallets.model(db).find({}, null, { session }).sort('_id').lean();
  const wallets = rows.map(({ _id, address, sending }) => {
    const balance = cold.get(_id) ?? 0n;
    const sent = max(0n, books.get(_id) ?? 0n);
    return { address, balance, counted: min(balance, sent), sending: sending?.amount ?? 0n };
  });

  // A transfer that is not recorded yet has landed as far as the others lack it and its wallet has it.
  const gap = max(0n, owed - hot - unswept - sum(wallets.map(({ counted }) => counted)));
  const withLanded = wallets.map(({ address, balance, counted, sending }) => ({
    address,
    balance,
    counted: min(balance, counted + min(sending, gap)),
  }));
  return { hot, unswept, cold: withLanded };
}

export function totalHeld({ hot, unswept, cold }: Holdings): Micros {
  return hot + unswept + sum(cold.map(({ counted }) => counted));
}
