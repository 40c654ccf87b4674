// Each account's personal deposit address.
import type { Connection } from 'mongoose';
import type { Time } from '../../shared/time.ts';
import { personalKey, tokenAccountOf, treasuryKeyOf, type Chain } from '../../solana/index.ts';
import type { Deps } from '../deps.ts';
import { getUser, ownersAfter } from '../identity/index.ts';
import { custodyRecordsIn } from './records.ts';
import { coldWallets, depositAddresses, type AddressRow } from './tables.ts';

const ACCOUNTS_AT_A_TIME = 200;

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

/**
 * Gives every account its address. A backup lacks those that were asked for after it was taken,
 * and money may go on arriving there.
 */
export async function watchEveryAddress(deps: Pick<Deps, 'db' | 'chain' | 'now'>): Promise<void> {
  const { db, chain, now } = deps;
  const records = custodyRecordsIn(db);
  for (let after: string | undefined = ''; after !== undefined;) {
    const page = await ownersAfter(db, {
      after,
      limit: ACCOUNTS_AT_A_TIME,
      createdBy: now(),
      closedToo: true,
    });
    const ids: string[] = page.map(({ id }) => id);
    const own = { 'owner.id': { $in: ids }, treasury: chain.depositAddress };
    const known = new Set(await depositAddresses(db).distinct('owner.id', own));
    const add = async (id: string): Promise<void> =>
      records.addAddress(personalAddressRow(chain, await getUser(db, id)));
    await Promise.all(ids.filter((id) => !known.has(id)).map(add));
    after = ids.at(ACCOUNTS_AT_A_TIME - 1);
  }
}

/** Takes the personal address that has gone longest without a search for other tokens. */
export function claimSearch(
  { db, now }: Pick<Deps, 'db' | 'now'>,
  searchedBefore: Time,
  askedAfter?: Time,
): Promise<AddressRow | null> {
  const due = { 'owner.id': { $ne: null }, searchedAt: { $lt: searchedBefore } };
  const isAny = askedAfter === undefined;
  return depositAddresses(db)
    .findOneAndUpdate(isAny ? due : { ...due, askedAt: { $gt: askedAfter } }, { searchedAt: now() })
    .hint(isAny ? { searchedAt: 1 } : { askedAt: 1 })
    .sort('searchedAt')
    .lean();
}

export function addressDifferingSince(db: Connection, time: Time): Promise<AddressRow | null> {
  const lasting = { retryAt: { $gte: 0 }, 'difference.since': { $lte: time } };
  return depositAddresses(db).findOne(lasting).sort('retryAt').lean();
}
