import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from 'mongoose';
import { inSnapshot, readBalance, readHead, type Head } from '../../ledger/index.ts';
import { sum, type Micros } from '../../shared/money.ts';
import { readUsdc, RpcError, type Rpc } from '../../solana/index.ts';
import type { MoneyDeps } from './deposits.ts';
import { deposits, totalOf, withdrawals, type WithdrawalRow } from './tables.ts';

export interface Reserves {
  /** The finalized slot of which both amounts are true. */
  slot: number;
  onChain: Micros;
  /** Cash, cash held for orders, markets' collateral, suspense and withdrawals not yet paid. */
  owed: Micros;
  ledgerHead: Head;
}

/** One URL can hide several nodes, so a node that is behind is worth asking again. */
const TRIES = 3;
const PAUSE_MS = 400;

async function lastRecordedSlot(db: Connection): Promise<number> {
  const latest = await Promise.all([
    deposits.model(db).findOne().sort('-slot').lean(),
    withdrawals.model(db).findOne().sort('-slot').lean(),
  ]);
  return Math.max(...latest.map((row) => row?.slot ?? 0));
}

/** Payouts that had left the treasury by a slot, although the ledger has yet to record it. */
async function paidBy(rpc: Rpc, slot: number, pending: WithdrawalRow[]): Promise<Micros> {
  const sent = pending.flatMap(({ attempt, amount }) => (attempt ? [{ ...attempt, amount }] : []));
  const seen = await rpc.statuses(sent.map(({ signature }) => signature));
  if (seen.slot < slot) {
    throw new RpcError('getSignatureStatuses', { code: -32016, message: 'it is behind' });
  }
  const landed = sent.filter((_, index) => {
    const status = seen.statuses[index];
    return status?.err === null && status.slot <= slot;
  });
  return sum(landed.map(({ amount }) => amount));
}

async function compare({ db, chain }: MoneyDeps): Promise<Reserves> {
  const floor = await lastRecordedSlot(db);
  const { slot, amount: onChain } = await readUsdc(chain, chain.depositAddress, floor);

  // The books are read second, so they know every payout that was signed by that slot. What they
  // have recorded of later slots is taken back out.
  const later = { slot: { $gt: slot } };
  const { ledgerHead, held, pending } = await inSnapshot(db, async (session) => ({
    ledgerHead: await readHead(db, { session }),
    held:
      -(await readBalance(db, 'chain', session)) -
      (await totalOf(db, deposits, later, session)) +
      (await totalOf(db, withdrawals, later, session)),
    pending: await withdrawals.model(db).find({ status: 'pending' }, null, { session }).lean(),
  }));
  return { slot, onChain, owed: held - (await paidBy(chain.rpc, slot, pending)), ledgerHead };
}

/** With no fees there is no surplus to hide a difference in time, so both are as of one slot. */
export async function readReserves(deps: MoneyDeps): Promise<Reserves> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await compare(deps);
    } catch (error) {
      if (!(error instanceof RpcError) || tries === TRIES) throw error;
      await sleep(PAUSE_MS);
    }
  }
}
