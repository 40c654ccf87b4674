import type { Micros } from '../money.ts';

/**
 * Every kind of place where money lies. The audit and the reserves fail on any other, and a kind
 * that is added here does not compile until the reserves say where it counts.
 */
export const ACCOUNT_KINDS = {
  /** What a trader can spend or withdraw. */
  cash: { hasOwner: true, mayBeNegative: false },
  /** A trader's cash behind resting buy orders. */
  reserved: { hasOwner: true, mayBeNegative: false },
  /** A market's collateral, and its providers' fees until they are paid. */
  market: { hasOwner: true, mayBeNegative: false },
  /** Transfers whose owner is not known. */
  suspense: { hasOwner: false, mayBeNegative: false },
  /** Withdrawals that are not yet final on chain. */
  withdrawing: { hasOwner: false, mayBeNegative: false },
  /** The other side of every deposit and withdrawal. */
  chain: { hasOwner: false, mayBeNegative: true },
} as const;

export type AccountKind = keyof typeof ACCOUNT_KINDS;

/** The kind, then a colon and the owner's id if it has one. */
export type LedgerAccount = {
  [Kind in AccountKind]: (typeof ACCOUNT_KINDS)[Kind]['hasOwner'] extends true
    ? `${Kind}:${string}`
    : Kind;
}[AccountKind];

/** A double entry: what leaves one account reaches another, so the books always sum to zero. */
export interface Posting {
  from: LedgerAccount;
  to: LedgerAccount;
  amount: Micros;
}

const isKind = (name: string): name is AccountKind => Object.hasOwn(ACCOUNT_KINDS, name);

/** Undefined for a name that no listed kind gives. */
export function kindOfAccount(account: string): AccountKind | undefined {
  const [kind = '', owner] = account.split(':');
  return isKind(kind) && ACCOUNT_KINDS[kind].hasOwner === (owner !== undefined) ? kind : undefined;
}
