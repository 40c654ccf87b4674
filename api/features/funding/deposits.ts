import type { Connection } from 'mongoose';
import { rowKey, type Command } from '../../ledger/index.ts';
import { accepted, HunchError, isRefusal, type Refusal } from '../../shared/errors.ts';
import { toDecimal } from '../../shared/money.ts';
import { readTransfer } from '../../solana/index.ts';
import { findUserByDepositReference, findUserByProvenWallet } from '../accounts/index.ts';
import type { Deps } from '../deps.ts';
import { deposits, type Arrival, type DepositRow } from './tables.ts';

export type MoneyDeps = Pick<Deps, 'db' | 'ledger' | 'chain'>;

const DEPOSIT_MEMO = /^\s*hunch:([\w-]+)(?::|\s*$)/;

/**
 * Credits a transfer to its owner, or holds it in suspense if `accountId` is null. Given an owner
 * for one that is held, it releases it. Anything else that is repeated changes nothing.
 */
export function creditDeposit(arrival: Arrival, accountId: string | null): Command<DepositRow> {
  const { _id, slot, amount, sender, memo } = arrival;
  return {
    kind: 'deposit',
    needs: { rows: [rowKey(deposits, _id)] },
    decide(draft) {
      const known = draft.get(deposits, _id);
      if (known && (known.accountId !== null || accountId === null)) return known;

      const from = known ? 'suspense' : 'chain';
      draft.post([{ from, to: accountId === null ? 'suspense' : `cash:${accountId}`, amount }]);
      if (accountId !== null) {
        const line = { type: 'deposit', status: 'completed', txSignature: _id } as const;
        draft.addTransaction({ ...line, accountId, amount, cashChange: amount, memo });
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

async function findOwner(db: Connection, { memo, sender }: Arrival): Promise<string | null> {
  const reference = DEPOSIT_MEMO.exec(memo ?? '')?.[1];
  const named = reference ? await findUserByDepositReference(db, reference) : null;
  const owner = named ?? (sender ? await findUserByProvenWallet(db, sender) : null);
  return owner?.id ?? null;
}

async function readArrival(deps: MoneyDeps, signature: string): Promise<Arrival | Refusal | null> {
  const transaction = await deps.chain.rpc.transaction(signature);
  const transfer = transaction && readTransfer(transaction, deps.chain);
  if (transfer === null || isRefusal(transfer)) return transfer;
  const { slot, amount, sender, memos } = transfer;
  // A wallet may add a memo of its own.
  const memo = memos.find((text) => DEPOSIT_MEMO.test(text)) ?? memos[0] ?? null;
  return { _id: transfer.signature, slot, amount, sender, memo };
}

/**
 * Credits a transfer to whoever the chain says owns it, however often and by whomever it is asked.
 * Null while the transfer is not final; a refusal if it is no deposit.
 */
export async function creditTransfer(
  deps: MoneyDeps,
  signature: string,
): Promise<DepositRow | Refusal | null> {
  const { db, ledger } = deps;
  let deposit: DepositRow | null = await deposits.model(db).findById(signature).lean();
  if (!deposit) {
    const arrival = await readArrival(deps, signature);
    if (arrival === null || isRefusal(arrival)) return arrival;
    deposit = await ledger.submit(creditDeposit(arrival, await findOwner(db, arrival)));
  }
  // Also for one that has only just gone into suspense: its wallet may have been proven meanwhile.
  const owner = deposit.accountId === null ? await findOwner(db, deposit) : null;
  return owner === null ? deposit : ledger.submit(creditDeposit(deposit, owner));
}

/** As `creditTransfer`, for a caller who says that it is theirs. A signature alone proves nothing. */
export async function claimTransfer(
  deps: MoneyDeps,
  accountId: string,
  signature: string,
): Promise<DepositRow | null> {
  const deposit = accepted(await creditTransfer(deps, signature));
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
  { _id, amount }: DepositRow,
): Command<{ amount: string; cash: string }> {
  const cash = `cash:${accountId}` as const;
  return {
    kind: 'acknowledge_deposit',
    once: { key: `deposit:${_id}`, request: { accountId } },
    needs: { balances: [cash] },
    decide: (draft) => ({ amount: toDecimal(amount), cash: toDecimal(draft.balance(cash)) }),
  };
}
