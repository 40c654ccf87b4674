import type { Connection } from 'mongoose';
import { inSnapshot, readBalance, totalOf } from '../../ledger/index.ts';
import { HunchError } from '../../shared/errors.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import { internalTransfers, walletBalances } from '../custody/index.ts';
import { deposits, type MoneyDeps } from '../deposits/index.ts';
import { unknownPayouts, withdrawals } from '../withdrawals/index.ts';
import { readReserves } from './reserves.ts';
import { describeSurplus, unexplainedSurplus, type SurplusDeps } from './surplus.ts';

const MOST_FINDINGS = 100;

function auditHolds(db: Connection): Promise<string[]> {
  return inSnapshot(db, async (session) => {
    const unowned =
      (await totalOf(db, deposits, { accountId: null }, session)) -
      (await totalOf(db, deposits, { accountId: null }, session, 'charged'));
    const received = await totalOf(db, deposits, {}, session);
    const unpaid =
      (await totalOf(db, withdrawals, { status: 'pending' }, session)) +
      (await totalOf(db, withdrawals, { status: 'pending' }, session, 'accountFee'));
    const paid =
      (await totalOf(db, withdrawals, { status: 'completed' }, session)) +
      (await totalOf(db, unknownPayouts, {}, session, 'charged'));
    const expected = [
      ['suspense', unowned, 'the deposits with no owner'],
      ['withdrawing', unpaid, 'the pending withdrawals'],
      ['chain', paid - received, 'payouts less deposits'],
    ] as const;

    const problems: string[] = [];
    for (const [account, total, rows] of expected) {
      const balance = await readBalance(db, account, session);
      if (balance === total) continue;
      problems.push(
        `The ${account} account holds ${toDecimal(balance)}, but ${rows} come to ${toDecimal(total)}.`,
      );
    }
    return problems;
  });
}

/** Each wallet's balance in the books against its deposits and transfers. */
function auditWallets(db: Connection): Promise<string[]> {
  return inSnapshot(db, async (session) => {
    const left = new Map<string, Micros>();
    const add = (id: string, amount: Micros): unknown =>
      left.set(id, (left.get(id) ?? 0n) + amount);
    const inOrder = { session, lean: true, sort: '_id' } as const;
    for await (const row of walletBalances.model(db).find({}, null, inOrder))
      add(row._id, row.amount);
    for await (const row of deposits.model(db).find({}, 'tokenAccount amount', inOrder)) {
      if (row.tokenAccount) add(row.tokenAccount, -row.amount);
    }
    for await (const { changes } of internalTransfers.model(db).find({}, null, inOrder)) {
      for (const { tokenAccount, change } of changes) add(tokenAccount, -change);
    }
    return [...left]
      .filter(([, amount]) => amount !== 0n)
      .slice(0, MOST_FINDINGS)
      .map(
        ([id, amount]) =>
          `The books of ${id} differ from its deposits and transfers by ${toDecimal(amount)}.`,
      );
  });
}

/** A new surplus is no fault: it is a deposit that is about to be credited. */
async function auditReserves(deps: MoneyDeps & SurplusDeps): Promise<string[]> {
  try {
    const { onChain, owed, slot } = await readReserves(deps);
    const surplus = await unexplainedSurplus(deps, { onChain, owed });
    if (surplus !== null) return [describeSurplus(surplus)];
    if (onChain >= owed) return [];
    const short = `${toDecimal(onChain)} USDC on chain, and ${toDecimal(owed)} owed`;
    return [`The reserves fall short at slot ${slot}: ${short}.`];
  } catch (error) {
    if (!(error instanceof HunchError)) throw error;
    return [`The reserves could not be checked. ${error.message}.`];
  }
}

/** A sentence for each thing that is wrong. Deposits and payouts may go on meanwhile. */
export async function auditTreasury(deps: MoneyDeps & SurplusDeps): Promise<string[]> {
  return [
    ...(await auditHolds(deps.db)),
    ...(await auditWallets(deps.db)),
    ...(await auditReserves(deps)),
  ];
}
