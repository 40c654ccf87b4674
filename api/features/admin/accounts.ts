import { readFunds } from '../../ledger/index.ts';
import { toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { AccountView } from '../../shared/views.ts';
import {
  heldAccounts,
  isStopped,
  readWithdrawalHold,
  suspendedAccounts,
} from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { getUser, searchUsers, type User } from '../identity/index.ts';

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
    withdrawalsHeldUntil: heldUntil === null ? null : toIso(heldUntil),
    cash: toDecimal(cash),
    reserved: toDecimal(reserved),
    createdAt: user.createdAt.toISOString(),
  };
}

export async function getAccount(deps: Deps, id: string): Promise<AccountView> {
  return present(deps, await getUser(deps.db, id));
}

/** With nothing to search for, those that are suspended or whose withdrawals are held. */
export async function findAccounts(
  deps: Deps,
  { search, limit }: { search?: string | undefined; limit: number },
): Promise<AccountView[]> {
  if (search) {
    return Promise.all(
      (await searchUsers(deps.db, search, limit)).map((user) => present(deps, user)),
    );
  }
  const ids = [...new Set([...(await suspendedAccounts(deps.db)), ...(await heldAccounts(deps))])];
  return Promise.all(ids.slice(0, limit).map((id) => getAccount(deps, id)));
}
