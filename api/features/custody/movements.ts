// What a transaction did to Hunch's wallets other than the treasury. As with a deposit, only the
// changes in balances are believed.
import { sum, type Micros } from '../../shared/money.ts';
import { tokenAccountOf, type ChainTransaction, type TokenChange } from '../../solana/index.ts';
import { personalAddressRow } from './addresses.ts';
import type { CustodyParts } from './records.ts';
import type { AddressRow, InternalTransfer, WalletChange } from './tables.ts';

/** Then the owner's deposit reference, from which the address follows. */
export const SWEEP_MEMO = 'hunch-sweep:';
export const COLD_MEMO = 'hunch-cold:';

export interface Movements {
  /** The personal addresses and former treasuries that got a deposit. */
  received: AddressRow[];
  /** Null unless one of Hunch's wallets paid. What the treasury got is then no deposit. */
  internal: InternalTransfer | null;
  /** What left the watched addresses and reached no treasury. Only a stolen key can do that. */
  lost: Micros;
}

/**
 * Books from a backup may lack an address that has been swept since. The memo says whose it is.
 * If they lack the account too, its deposits go to suspense.
 */
async function adoptSweptAddress(
  { records, chain }: CustodyParts,
  memos: string[],
  usdc: TokenChange[],
): Promise<AddressRow[]> {
  const memo = memos.find((text) => text.startsWith(SWEEP_MEMO));
  const depositReference = memo?.slice(SWEEP_MEMO.length).split(':')[0];
  if (!depositReference) return [];
  const id = await records.accountOfReference(depositReference);
  const rows = [chain.treasury, ...chain.formerTreasuries]
    .map((key) => personalAddressRow(chain, { id, depositReference }, key.publicKey.toBase58()))
    .filter(({ _id }) => usdc.some(({ tokenAccount }) => tokenAccount === _id));
  for (const row of rows) await records.addAddress(row);
  return rows;
}

/** The declared one, and any that was declared before and proved itself. */
async function coldChangesIn(
  { records, chain }: CustodyParts,
  usdc: TokenChange[],
): Promise<(WalletChange & { isProven: boolean })[]> {
  const known = new Map((await records.coldWallets()).map(({ _id, address }) => [_id, address]));
  const { coldAddress, usdcMint } = chain;
  const declared = coldAddress && tokenAccountOf(coldAddress, usdcMint);
  return usdc.flatMap(({ tokenAccount, change }) => {
    const address = tokenAccount === declared ? coldAddress : known.get(tokenAccount);
    const isProven = known.has(tokenAccount);
    return address ? { address, tokenAccount, cold: true, change, isProven } : [];
  });
}

export async function readMovements(
  deps: CustodyParts,
  { signature, slot, failed, tokenChanges, memos }: ChainTransaction,
): Promise<Movements> {
  const { records, chain } = deps;
  const usdc = tokenChanges.filter(({ mint, change }) => mint === chain.usdcMint && change !== 0n);
  if (failed || usdc.length === 0) return { received: [], internal: null, lost: 0n };
  const changeOf = (id: string): Micros =>
    usdc.find(({ tokenAccount }) => tokenAccount === id)?.change ?? 0n;

  const [known, cold] = await Promise.all([
    records.addressesAmong(usdc.map(({ tokenAccount }) => tokenAccount)),
    coldChangesIn(deps, usdc),
  ]);
  const watched = (known.length > 0 ? known : await adoptSweptAddress(deps, memos, usdc))
    .filter(({ firstSlot }) => slot >= firstSlot)
    .sort((a, b) => a.firstSlot - b.firstSlot);
  const changesOf = (rows: AddressRow[]): WalletChange[] =>
    rows.map(({ _id, address }) => ({
      address,
      tokenAccount: _id,
      cold: false,
      change: changeOf(_id),
    }));
  const total = (changes: WalletChange[]): Micros => sum(changes.map(({ change }) => change));

  const paid = watched.filter(({ _id }) => changeOf(_id) > 0n);
  const drained = changesOf(watched.filter(({ _id }) => changeOf(_id) < 0n));
  const formerTreasuries = changesOf(paid.filter(({ owner }) => owner === null));
  const hot = changeOf(chain.depositTokenAccount);
  const reachedTreasuries = (hot > 0n ? hot : 0n) + total(formerTreasuries);
  const asInternal = (changes: WalletChange[], amount = 0n, lost = 0n): Movements => ({
    received: paid.filter(({ owner }) => owner !== null),
    internal: { _id: signature, slot, amount, changes: [...changes, ...formerTreasuries] },
    lost,
  });

  if (drained.length > 0) {
    const missing = -total(drained) - reachedTreasuries;
    return asInternal(drained, 0n, missing > 0n ? missing : 0n);
  }
  const isColdTransfer = memos.some((text) => text.startsWith(COLD_MEMO));
  // A withdrawal from before its wallet was declared cold stays a withdrawal.
  const isByHand = !memos.some((text) => text.startsWith('hunch-'));
  for (const { isProven, ...wallet } of cold) {
    if (wallet.change < 0n && hot >= 0n && reachedTreasuries > 0n) {
      return asInternal([{ ...wallet, change: -reachedTreasuries }]);
    }
    if (hot < 0n && wallet.change === -hot && (isColdTransfer || (isProven && isByHand))) {
      return asInternal([wallet], -hot);
    }
  }
  return { received: paid, internal: null, lost: 0n };
}
