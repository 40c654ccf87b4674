// Each account's personal deposit address.
import { personalKey, tokenAccountOf, treasuryKeyOf, type Chain } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';
import { getUser } from '../identity/index.ts';
import { custodyRecordsIn } from './records.ts';
import { coldWallets, depositAddresses, type AddressRow } from './tables.ts';

type Identity = Pick<AddressRow, 'address' | 'treasury' | 'owner' | 'firstSlot'>;

export function newAddressRow({ usdcMint }: Pick<Chain, 'usdcMint'>, of: Identity): AddressRow {
  const never = { askedAt: 0, lookedAt: 0, sweptAt: 0, sweepAfter: 0, searchedAt: 0 };
  const _id = tokenAccountOf(of.address, usdcMint);
  return { _id, ...of, ...never, retryAt: null, difference: null };
}

export function personalAddressRow(
  chain: Pick<Chain, 'treasury' | 'formerTreasuries' | 'depositAddress' | 'usdcMint'>,
  { id, depositReference }: NonNullable<AddressRow['owner']>,
  treasury = chain.depositAddress,
): AddressRow {
  const key = personalKey(treasuryKeyOf(chain, treasury), depositReference);
  const address = key.publicKey.toBase58();
  return newAddressRow(chain, { address, treasury, owner: { id, depositReference }, firstSlot: 0 });
}

/** The account's address, which is watched closely from now on. It is stored before it is told. */
export async function expectDeposit(
  { db, chain, now }: Pick<Deps, 'db' | 'chain' | 'now'>,
  accountId: string,
): Promise<string> {
  const own = { 'owner.id': accountId, treasury: chain.depositAddress };
  const known = await depositAddresses(db).findOneAndUpdate(own, { askedAt: now() }).lean();
  if (known) return known.address;
  const row = personalAddressRow(chain, await getUser(db, accountId));
  await custodyRecordsIn(db).addAddress({ ...row, askedAt: now() });
  return row.address;
}

/** Whether this is a treasury, a personal address or a cold wallet, present or former. */
export async function isOwnAddress(
  { db, chain }: Pick<Deps, 'db' | 'chain'>,
  address: string,
): Promise<boolean> {
  if (address === chain.depositAddress || address === chain.coldAddress) return true;
  const _id = tokenAccountOf(address, chain.usdcMint);
  const found = await Promise.all([
    depositAddresses(db).exists({ _id }),
    coldWallets.model(db).exists({ _id }),
  ]);
  return found.some((row) => row !== null);
}
