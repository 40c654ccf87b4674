// Personal addresses, and the treasury's jobs taken one step at a time.
import { randomUUID } from 'node:crypto';
import type { TransactionInstruction } from '@solana/web3.js';
import { expect } from 'vitest';
import { sweepJob, SWEEP_LIFE_MS } from '../features/treasury/addresses/sweeps.ts';
import { allAddressesJob, expectedAddressesJob } from '../features/treasury/addresses/watcher.ts';
import { coldWalletJob } from '../features/treasury/cold/job.ts';
import { readReserves } from '../features/treasury/index.ts';
import { payoutJob } from '../features/treasury/payouts/job.ts';
import { reconciliationJob } from '../features/treasury/reconciliation.ts';
import { withRecords, type TreasuryParts } from '../features/treasury/records.ts';
import { Watcher } from '../features/treasury/watcher.ts';
import type { Micros } from '../shared/money.ts';
import { readUsdc } from '../solana/index.ts';
import { Rpc } from '../solana/rpc.ts';
import { memoInstruction } from '../solana/sending.ts';
import type { TestHunch, Trader } from './hunch.ts';
import type { TestWallet } from './wallet.ts';

export async function addressOf(trader: Trader): Promise<string> {
  return (await trader.call('GET /api/user/deposit-address')).address;
}

export async function usdcAt({ deps }: TestHunch, address: string): Promise<Micros> {
  return (await readUsdc(deps.chain, address)).amount;
}

/** In one transaction that also opens their token accounts, as an exchange pays. */
export function payAll(
  sender: TestWallet,
  amounts: Record<string, Micros>,
  memos: TransactionInstruction[] = [memoInstruction(randomUUID())],
): Promise<string> {
  const transfers = Object.entries(amounts).flatMap(([address, amount]) => [
    sender.openTokenAccount(address),
    sender.transferInstruction(address, amount),
  ]);
  return sender.send([...transfers, ...memos]);
}

function jobsOver(parts: TreasuryParts) {
  const watcher = new Watcher(parts);
  return [
    expectedAddressesJob(parts),
    allAddressesJob(parts),
    sweepJob(parts),
    { name: 'watch-deposits', run: () => watcher.catchUp() },
    coldWalletJob(parts),
    payoutJob(parts),
    reconciliationJob(parts, watcher),
  ];
}

/** A process that dies once so many of its calls to the node and writes have had their effect. */
function mortal(parts: TreasuryParts, steps: number) {
  let left = steps;
  function guarded<Call extends (...args: never[]) => Promise<unknown>>(call: Call): Call {
    return (async (...args: never[]) => {
      if (left <= 0) throw new Error('killed');
      const answer = await call(...args);
      if ((left -= 1) <= 0) throw new Error('killed');
      return answer;
    }) as Call;
  }
  const { chain, ledger, records } = parts;
  const dying: TreasuryParts = {
    ...parts,
    log: parts.log.child({}, { level: 'silent' }),
    chain: { ...chain, rpc: new Rpc(guarded(chain.rpc.send)) },
    ledger: { ...ledger, submit: guarded(ledger.submit) },
    records: {
      ...records,
      claimSweep: guarded(records.claimSweep),
      updateAddresses: guarded(records.updateAddresses),
      updateCheckpoint: guarded(records.updateCheckpoint),
      moveBookmark: guarded(records.moveBookmark),
      setAside: guarded(records.setAside),
    },
  };
  return { dying, isDead: () => left <= 0 };
}

/** Stops Hunch's jobs, so that the test runs them. Each run is a new process's. */
export async function byHand(hunch: TestHunch) {
  await hunch.running!.stopJobs();
  const parts = withRecords(hunch.deps);
  const running = new AbortController().signal;

  async function run(name: string, over: TreasuryParts = parts): Promise<void> {
    hunch.advanceClock(4_000);
    await jobsOver(over)
      .find((job) => job.name === name)!
      .run(running);
  }

  async function expectCovered(): Promise<void> {
    const { onChain, owed } = await readReserves(hunch.deps);
    expect(onChain).toBeGreaterThanOrEqual(owed);
  }

  async function settle({ mayBeShort = false, rounds = 2 } = {}): Promise<void> {
    for (let round = 0; round < rounds; round += 1) {
      for (const { name } of jobsOver(parts)) {
        await run(name);
        if (!mayBeShort) await expectCovered();
      }
    }
  }

  /** Runs the jobs with a kill after one step, then two, and so on until they get through. */
  async function killedAtEachStep(
    names: string[],
    begin: () => Promise<unknown>,
    check: (round: number) => Promise<void>,
  ): Promise<number> {
    for (let round = 1; ; round += 1) {
      await begin();
      const { dying, isDead } = mortal(parts, round);
      try {
        for (const name of names) await run(name, dying);
      } catch (error) {
        if (!isDead()) throw error;
      }
      await expectCovered();
      hunch.advanceClock(SWEEP_LIFE_MS);
      for (const name of names) {
        await run(name);
        await expectCovered();
      }
      await check(round);
      const { onChain, owed } = await readReserves(hunch.deps);
      expect(onChain).toBe(owed);
      if (!isDead()) return round;
    }
  }

  await run('reconcile-treasury');
  return { run, settle, killedAtEachStep };
}
