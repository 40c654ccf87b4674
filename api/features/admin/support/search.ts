import { addressesIn, nameIn, signaturesIn } from '../../../shared/accounts/pasted.ts';
import { solanaAddress } from '../../../shared/endpoints/fields.ts';
import { tokenAccountOf } from '../../../solana/index.ts';
import { depositAddresses } from '../../custody/index.ts';
import { deposits, depositsOf } from '../../deposits/index.ts';
import type { Deps } from '../../deps.ts';
import { accountsPaying, publicProfiles, searchUsers } from '../../identity/index.ts';
import { withdrawals } from '../../withdrawals/index.ts';

/** Whose personal address this is. An explorer shows its token account as readily as its wallet. */
export async function ownerOfAddress({ db, chain }: Deps, address: string): Promise<string | null> {
  const _id = { $in: [address, tokenAccountOf(address, chain.usdcMint)] };
  return (await depositAddresses(db).findOne({ _id }).lean())?.owner?.id ?? null;
}

async function byAddress(deps: Deps, address: string): Promise<(string | null)[]> {
  if (!solanaAddress.safeParse(address).success) return [];
  const found = await Promise.all([
    ownerOfAddress(deps, address),
    accountsPaying(deps.db, address),
    deposits.model(deps.db).distinct('accountId', { sender: address }),
  ]);
  return found.flat();
}

async function bySignature({ db }: Deps, signature: string): Promise<(string | null)[]> {
  const paidIn = await depositsOf(db, signature);
  const paidOut = await withdrawals.model(db).find({ 'attempt.signature': signature }).lean();
  return [...paidIn, ...paidOut].map(({ accountId }) => accountId);
}

/** The ids of the accounts that a pasted text can mean, exact matches first. */
export async function searchAccounts(deps: Deps, pasted: string, limit: number): Promise<string[]> {
  const name = nameIn(pasted);
  const found = await Promise.all([
    ...signaturesIn(pasted).map((signature) => bySignature(deps, signature)),
    ...addressesIn(pasted).map((address) => byAddress(deps, address)),
    publicProfiles(deps.db, [name]).then((byId) => [...byId.keys()]),
  ]);
  const named = name ? await searchUsers(deps.db, name, limit) : [];
  const ids = new Set([...found.flat(), ...named.map(({ id }) => id)]);
  return [...ids].filter((id) => id !== null).slice(0, limit);
}
