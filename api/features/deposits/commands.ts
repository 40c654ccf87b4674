import type { Draft } from '../../ledger/index.ts';
import { rowKey, type Command } from '../../ledger/index.ts';
import { accepted, HunchError, isRefusal, refuse, type Refusal } from '../../shared/errors.ts';
import { invariant } from '../../shared/invariant.ts';
import { min, toDecimal, type Micros } from '../../shared/money.ts';
import { readTransfer, type Chain, type ChainTransaction } from '../../solana/index.ts';
import { countDeposit, isClosed, ownControl } from '../controls/index.ts';
import {
  addToWallet,
  internalTransfers,
  readMovements,
  walletBalanceRow,
  type Movements,
} from '../custody/index.ts';
import type { Deps } from '../deps.ts';
import { withDepositRecords, type DepositParts, type DepositRecords } from './records.ts';
import {
  depositIdOf,
  deposits,
  signatureOfDeposit,
  unclaimedPart,
  type Arrival,
  type DepositRow,
} from './tables.ts';

export type MoneyDeps = Pick<Deps, 'db' | 'ledger' | 'chain'>;

const INTERNAL = refuse('not_your_transfer', "This transfer was between this site's own wallets.");
const DEPOSIT_MEMO = /^\s*hunch:([\w-]+)(?::|\s*$)/;

/**
 * Credits a transfer to its owner, or holds it in suspense if it has none or their account is
 * closed. Given an owner for one that is held, it releases it. Any other repeat changes nothing.
 */
export function creditDeposit(arrival: Arrival, ownerId: string | null): Command<DepositRow> {
  const { _id, slot, sender, memo, tokenAccount } = arrival;
  const txSignature = signatureOfDeposit(_id);
  return {
    kind: 'deposit',
    needs: {
      rows: [
        rowKey(deposits, _id),
        rowKey(internalTransfers, _id),
        ...(ownerId === null ? [] : [ownControl(ownerId)]),
        ...(tokenAccount ? [walletBalanceRow(tokenAccount)] : []),
      ],
    },
    decide(draft) {
      const accountId = ownerId !== null && isClosed(draft, ownerId) ? null : ownerId;
      const known = draft.get(deposits, _id);
      if (known && (known.accountId !== null || accountId === null || known.spent)) return known;
      // Another process may know of a cold wallet that this one does not.
      if (draft.get(internalTransfers, _id)) return INTERNAL;

      const amount = known ? unclaimedPart(known) : arrival.amount;
      const from = known ? 'suspense' : 'chain';
      draft.post([{ from, to: accountId === null ? 'suspense' : `cash:${accountId}`, amount }]);
      if (accountId !== null) {
        const line = { type: 'deposit', status: 'completed', txSignature } as const;
        draft.addTransaction({ ...line, accountId, amount, cashChange: amount, memo });
        countDeposit(draft, accountId, amount);
      }
      if (known) {
        draft.update(deposits, _id, { accountId });
        return { ...known, accountId };
      }
      const row = { _id, slot, amount, sender, memo, accountId, bet: null, createdAt: draft.now };
      draft.insert(deposits, { ...row, ...(tokenAccount && { tokenAccount }) });
      if (tokenAccount) addToWallet(draft, tokenAccount, amount);
      return row;
    },
  };
}

async function findOwner(
  records: DepositRecords,
  { memo, sender }: Arrival,
): Promise<string | null> {
  const reference = DEPOSIT_MEMO.exec(memo ?? '')?.[1];
  const named = reference ? await records.accountOfReference(reference) : null;
  return named ?? (sender ? await records.accountOfWallet(sender) : null);
}

function arrivalOf(
  transaction: ChainTransaction,
  { usdcMint }: Chain,
  depositTokenAccount: string,
): Arrival | Refusal {
  const transfer = readTransfer(transaction, { usdcMint, depositTokenAccount });
  if (isRefusal(transfer)) return transfer;
  const { slot, amount, sender, memos } = transfer;
  // A wallet may add a memo of its own.
  const memo = memos.find((text) => DEPOSIT_MEMO.test(text)) ?? memos[0] ?? null;
  return { _id: transfer.signature, slot, amount, sender, memo };
}

/** Also for one that has only just gone into suspense: its wallet may have been proven meanwhile. */
async function releaseIfOwned(deps: DepositParts, deposit: DepositRow): Promise<DepositRow> {
  const owner = deposit.accountId === null ? await findOwner(deps.records, deposit) : null;
  return owner === null ? deposit : deps.ledger.submit(creditDeposit(deposit, owner));
}

async function creditArrival(deps: DepositParts, arrival: Arrival): Promise<DepositRow> {
  const owner = await findOwner(deps.records, arrival);
  return releaseIfOwned(deps, await deps.ledger.submit(creditDeposit(arrival, owner)));
}

/**
 * Credits every deposit in a transaction, and answers with the last, or with why there is none.
 * The one that is keyed by the bare signature comes last, since it marks the whole as recorded.
 */
export async function creditTransaction(
  deps: DepositParts,
  transaction: ChainTransaction,
  { received, internal }: Movements,
): Promise<DepositRow | Refusal> {
  const { chain, ledger } = deps;
  const { signature } = transaction;
  const toTreasury = internal ? INTERNAL : arrivalOf(transaction, chain, chain.depositTokenAccount);
  const shared = isRefusal(toTreasury) ? [] : [toTreasury];
  let last: DepositRow | Refusal | undefined = isRefusal(toTreasury) ? toTreasury : undefined;

  for (const { _id: tokenAccount, owner } of received) {
    const arrival = { ...accepted(arrivalOf(transaction, chain, tokenAccount)), tokenAccount };
    const apart = { ...arrival, _id: depositIdOf(signature, tokenAccount) };
    if (owner) last = await ledger.submit(creditDeposit({ ...apart, memo: null }, owner.id));
    else shared.unshift(shared.length === 0 ? arrival : apart);
  }
  for (const arrival of shared) last = await creditArrival(deps, arrival);
  invariant(last, 'a transaction is a deposit or is not');
  return last;
}

/**
 * Credits a transfer to whoever the chain says owns it, however often and by whomever it is asked.
 * Null while the transfer is not final; a refusal if it is no deposit.
 */
async function creditSignature(
  deps: DepositParts,
  signature: string,
): Promise<DepositRow | Refusal | null> {
  const known = await deps.records.deposit(signature);
  if (known) return releaseIfOwned(deps, known);
  const transaction = await deps.chain.rpc.transaction(signature);
  if (!transaction) return null;
  return creditTransaction(deps, transaction, await readMovements(deps, transaction));
}

/** As `creditSignature`, for other features. */
export function creditTransfer(
  deps: MoneyDeps,
  signature: string,
): Promise<DepositRow | Refusal | null> {
  return creditSignature(withDepositRecords(deps), signature);
}

/** As `creditSignature`, for a caller who says that it is theirs. A signature alone proves nothing. */
export async function claimTransfer(
  deps: DepositParts,
  accountId: string,
  signature: string,
): Promise<DepositRow | null> {
  const deposit = accepted(await creditSignature(deps, signature));
  if (deposit === null || deposit.accountId === accountId) return deposit;
  const personal = await deps.records.personalDeposit(accountId, signature);
  if (personal) return personal;
  throw new HunchError(
    'not_your_transfer',
    deposit.accountId === null && deposit.sender !== null
      ? 'This transfer names no account. It becomes your cash once you prove the wallet that sent it.'
      : 'This transfer does not belong to your account.',
  );
}

/** The answer to the owner's first report of a deposit, which later reports get again. */
export function acknowledgeDeposit(
  accountId: string,
  deposit: DepositRow,
): Command<{ amount: string; cash: string }> {
  const amount = unclaimedPart(deposit);
  const cash = `cash:${accountId}` as const;
  return {
    kind: 'acknowledge_deposit',
    idempotency: { key: `deposit:${deposit._id}`, request: { accountId } },
    needs: { balances: [cash] },
    decide: (draft) => ({ amount: toDecimal(amount), cash: toDecimal(draft.balance(cash)) }),
  };
}

/** Gives up to `most` of an unclaimed transfer for money that has left the treasury. */
export function spendFromSuspense(draft: Draft, signature: string, most: Micros): Micros | Refusal {
  const deposit = draft.get(deposits, signature);
  if (deposit?.accountId !== null || unclaimedPart(deposit) === 0n) {
    return refuse('not_found', 'No transfer with this signature is in suspense.');
  }
  const amount = min(most, unclaimedPart(deposit));
  draft.post([{ from: 'suspense', to: 'chain', amount }]);
  const charged = (deposit.charged ?? 0n) + amount;
  draft.update(deposits, signature, { charged, spent: charged === deposit.amount });
  return amount;
}
