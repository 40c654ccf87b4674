import type { Draft } from '../../ledger/index.ts';
import { rowKey, type Command } from '../../ledger/index.ts';
import { accepted, HunchError, isRefusal, refuse, type Refusal } from '../../shared/errors.ts';
import { min, toDecimal, type Micros } from '../../shared/money.ts';
import { readTransfer, type Chain, type ChainTransaction } from '../../solana/index.ts';
import { countDeposit, ownControl } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { withDepositRecords, type DepositParts, type DepositRecords } from './records.ts';
import { deposits, unclaimedPart, type Arrival, type DepositRow } from './tables.ts';

export type MoneyDeps = Pick<Deps, 'db' | 'ledger' | 'chain'>;

const DEPOSIT_MEMO = /^\s*hunch:([\w-]+)(?::|\s*$)/;

/**
 * Credits a transfer to its owner, or holds it in suspense if `accountId` is null. Given an owner
 * for one that is held, it releases it. Anything else that is repeated changes nothing.
 */
export function creditDeposit(arrival: Arrival, accountId: string | null): Command<DepositRow> {
  const { _id, slot, sender, memo } = arrival;
  return {
    kind: 'deposit',
    needs: {
      rows: [rowKey(deposits, _id), ...(accountId === null ? [] : [ownControl(accountId)])],
    },
    decide(draft) {
      const known = draft.get(deposits, _id);
      if (known && (known.accountId !== null || accountId === null || known.spent)) return known;

      const amount = known ? unclaimedPart(known) : arrival.amount;
      const from = known ? 'suspense' : 'chain';
      draft.post([{ from, to: accountId === null ? 'suspense' : `cash:${accountId}`, amount }]);
      if (accountId !== null) {
        const line = { type: 'deposit', status: 'completed', txSignature: _id } as const;
        draft.addTransaction({ ...line, accountId, amount, cashChange: amount, memo });
        countDeposit(draft, accountId, amount);
      }
      if (known) {
        draft.update(deposits, _id, { accountId });
        return { ...known, accountId };
      }
      const row = { _id, slot, amount, sender, memo, accountId, bet: null, createdAt: draft.now };
      draft.insert(deposits, row);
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

export function arrivalOf(transaction: ChainTransaction, chain: Chain): Arrival | Refusal {
  const transfer = readTransfer(transaction, chain);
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

export async function creditArrival(deps: DepositParts, arrival: Arrival): Promise<DepositRow> {
  const owner = await findOwner(deps.records, arrival);
  return releaseIfOwned(deps, await deps.ledger.submit(creditDeposit(arrival, owner)));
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
  const arrival = transaction && arrivalOf(transaction, deps.chain);
  return arrival === null || isRefusal(arrival) ? arrival : creditArrival(deps, arrival);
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
