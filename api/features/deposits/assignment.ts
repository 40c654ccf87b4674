// A transfer whose sender cannot prove the wallet, such as an exchange's, needs an operator.
import type { Connection } from 'mongoose';
import type { Page } from '../../http/route.ts';
import type { Command } from '../../ledger/index.ts';
import { findPage, type PageRequest } from '../../platform/db/paging.ts';
import { select, type Selection } from '../../platform/db/selection.ts';
import { HunchError, refuse } from '../../shared/errors.ts';
import { DUST_BELOW } from '../../shared/limits.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { SuspenseView, WorkloadView } from '../../shared/views.ts';
import { asOperator, isClosed } from '../controls/index.ts';
import { getUser } from '../identity/index.ts';
import { creditDeposit, type MoneyDeps } from './commands.ts';
import { deposits, IN_SUSPENSE, unclaimedPart, type DepositRow } from './tables.ts';

/** Anyone can send dust by the hundred. It stays owed and claimable, but out of the queue. */
const DUST = { ...IN_SUSPENSE, amount: { $lt: DUST_BELOW } };
const WORTH_A_LOOK = { ...IN_SUSPENSE, amount: { $gte: DUST_BELOW } };

export function suspenseWorthALook(db: Connection): Selection {
  return select(deposits.model(db), WORTH_A_LOOK);
}

export async function sumDust(db: Connection): Promise<WorkloadView['dust']> {
  const unclaimed = { $subtract: ['$amount', { $ifNull: ['$charged', 0n] }] };
  const [{ count, amount } = { count: 0, amount: 0n }] = await deposits
    .model(db)
    .aggregate<{ count: number; amount: Micros }>()
    .match(DUST)
    .group({ _id: null, count: { $sum: 1 }, amount: { $sum: unclaimed } });
  return { count, amount: toDecimal(amount) };
}

export function presentSuspense(deposit: DepositRow): SuspenseView {
  return {
    txSignature: deposit._id,
    amount: toDecimal(unclaimedPart(deposit)),
    sender: deposit.sender,
    memo: deposit.memo,
    createdAt: toIso(deposit.createdAt),
  };
}

export async function listSuspense(
  db: Connection,
  { dust, ...page }: PageRequest & { dust: boolean },
): Promise<Page<SuspenseView[]>> {
  const filter = dust ? DUST : WORTH_A_LOOK;
  const found = await findPage(deposits.model(db), filter, { by: 'slot', direction: 1 }, page);
  return { ...found, items: found.items.map(presentSuspense) };
}

function releaseTo(accountId: string, deposit: DepositRow): Command<null> {
  const credit = creditDeposit(deposit, accountId);
  return {
    kind: 'assign_suspense',
    needs: credit.needs,
    decide(draft) {
      const held = draft.get(deposits, deposit._id);
      if (held?.spent) return refuse('already_credited', 'This transfer has settled a payout.');
      if (held?.accountId !== null) {
        return refuse('already_credited', 'This transfer has already been credited to an account.');
      }
      if (isClosed(draft, accountId)) return refuse('account_closed', 'This account is closed.');
      credit.decide(draft);
      return null;
    },
  };
}

/** The operator names the transfer and the account. The amount is what the chain said arrived. */
export async function assignSuspense(
  { db, ledger, chain }: MoneyDeps,
  operatorId: string,
  input: { txSignature: string; accountId: string; reason: string },
): Promise<null> {
  const { txSignature, accountId, reason } = input;
  const deposit = await deposits.model(db).findById(txSignature).lean();
  if (!deposit) throw new HunchError('not_found', 'No transfer with this signature has arrived.');
  if (deposit.accountId === accountId) return null;

  const account = await getUser(db, accountId);
  if (account.demo) {
    throw new HunchError(
      'forbidden',
      'A transfer in suspense is never assigned to a demo account.',
    );
  }
  if (account.role === 'operator' && chain.cluster !== 'localnet') {
    throw new HunchError('forbidden', 'A transfer in suspense is never assigned to an operator.');
  }
  const amount = unclaimedPart(deposit);
  const action = { action: 'assign_suspense', target: txSignature, accountId, amount, reason };
  return ledger.submit(asOperator(operatorId, action, releaseTo(accountId, deposit)));
}
