import { readFunds } from '../../ledger/index.ts';
import { toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { AccountDetailView, AccountView } from '../../shared/views.ts';
import {
  heldAccounts,
  isStopped,
  readOwnLimits,
  readWithdrawalHold,
  suspendedAccounts,
} from '../controls/index.ts';
import { depositAddresses } from '../custody/index.ts';
import type { Deps } from '../deps.ts';
import { getUser, listSavedAddresses, presentUser, type User } from '../identity/index.ts';
import { logLooks } from './support/looks.ts';
import { searchAccounts } from './support/search.ts';

async function present(deps: Deps, user: User): Promise<AccountView> {
  const { db } = deps;
  const { id, handle, role, demo } = user;
  const [suspended, heldUntil, { cash, reserved }] = await Promise.all([
    isStopped(db, id),
    readWithdrawalHold(deps, id),
    readFunds(db, id),
  ]);
  return {
    id,
    handle,
    email: user.canSignIn ? user.email : null,
    role,
    demo,
    suspended,
    closedAt: user.closedAt?.toISOString() ?? null,
    withdrawalsHeldUntil: heldUntil === null ? null : toIso(heldUntil),
    cash: toDecimal(cash),
    reserved: toDecimal(reserved),
    createdAt: user.createdAt.toISOString(),
  };
}

export async function getAccount(deps: Deps, id: string): Promise<AccountView> {
  return present(deps, await getUser(deps.db, id));
}

export async function getAccountDetail(deps: Deps, id: string): Promise<AccountDetailView> {
  const { db, chain } = deps;
  const [account, own, limits, personal, saved] = await Promise.all([
    getAccount(deps, id),
    presentUser(deps, id),
    readOwnLimits(deps, id),
    depositAddresses(db).findOne({ 'owner.id': id, treasury: chain.depositAddress }).lean(),
    listSavedAddresses(db, id),
  ]);
  const proven = own.wallets.filter((wallet) => wallet.proven);
  return {
    ...account,
    emailVerified: own.emailVerified,
    twoFactor: own.twoFactor !== null,
    passkeys: own.passkeys,
    depositAddress: personal?.address ?? null,
    wallets: [
      ...proven.map(({ address }) => ({ address, proven: true })),
      ...saved.map(({ address }) => ({ address, proven: false })),
    ],
    limits,
  };
}

/** With nothing to search for, those that are suspended or whose withdrawals are held. */
export async function findAccounts(
  deps: Deps,
  operatorId: string,
  { search, limit }: { search?: string | undefined; limit: number },
): Promise<AccountView[]> {
  const found = search
    ? await searchAccounts(deps, search, limit)
    : [...(await suspendedAccounts(deps.db)), ...(await heldAccounts(deps))];
  const ids = [...new Set(found)].slice(0, limit);
  await logLooks(deps, operatorId, ids, 'listing');
  return Promise.all(ids.map((id) => getAccount(deps, id)));
}
