import { hashKey, matchQuery, type QueryClient } from '@tanstack/react-query';
import type { UserView } from '#shared/views';
import { keys, type AccountId } from './keys.ts';

export function currentAccountId(client: QueryClient): AccountId {
  return client.getQueryData<UserView | null>(keys.session)?.id ?? null;
}

/**
 * Calls back when the session is first read (or cannot be), and whenever the account changes.
 * `isFromServer` is false for a failure, a login, a sign-out and an account that was remembered.
 */
export function onAccountChange(
  client: QueryClient,
  listener: (accountId: AccountId, isFromServer: boolean) => void,
): () => void {
  let known: AccountId | undefined;
  return client.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated' || event.query.queryHash !== hashKey(keys.session)) return;
    if (event.action.type !== 'success' && event.action.type !== 'error') return;
    const accountId = currentAccountId(client);
    if (accountId === known) return;
    known = accountId;
    listener(accountId, event.action.type === 'success' && !event.action.manual);
  });
}

export function wipeOtherAccounts(client: QueryClient, accountId: AccountId): void {
  client.removeQueries({
    queryKey: keys.accounts,
    predicate: (query) => !matchQuery({ queryKey: keys.account(accountId).all }, query),
  });
}
