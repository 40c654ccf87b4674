import type { Connection } from 'mongoose';
import { readFunds } from '../../ledger/index.ts';
import { toDecimal } from '../../shared/money.ts';
import type { AccountView } from '../../shared/views.ts';
import { isStopped, suspendedAccounts } from '../controls/index.ts';
import { getUser, searchUsers, type User } from '../identity/index.ts';

async function present(db: Connection, user: User): Promise<AccountView> {
  const { id, handle, role, demo } = user;
  const [suspended, { cash, reserved }] = await Promise.all([isStopped(db, id), readFunds(db, id)]);
  return {
    id,
    handle,
    email: user.canSignIn ? user.email : null,
    role,
    demo,
    suspended,
    cash: toDecimal(cash),
    reserved: toDecimal(reserved),
    createdAt: user.createdAt.toISOString(),
  };
}

export async function getAccount(db: Connection, id: string): Promise<AccountView> {
  return present(db, await getUser(db, id));
}

/** With nothing to search for, those that are suspended. */
export async function findAccounts(
  db: Connection,
  { search, limit }: { search?: string | undefined; limit: number },
): Promise<AccountView[]> {
  if (search) {
    return Promise.all((await searchUsers(db, search, limit)).map((user) => present(db, user)));
  }
  const ids = await suspendedAccounts(db);
  return Promise.all(ids.slice(0, limit).map((id) => getAccount(db, id)));
}
