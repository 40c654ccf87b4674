import type { Job } from '../../platform/jobs.ts';
import { findUserByProvenWallet } from '../accounts/index.ts';
import { creditDeposit, type MoneyDeps } from './deposits.ts';
import { deposits } from './tables.ts';

/** A wallet's proof wakes this job. Its own turn covers a process that died just after a proof. */
export function suspenseJob({ db, ledger }: MoneyDeps): Job {
  return {
    name: 'release-suspense',
    everyMs: 30_000,
    async run(stopping) {
      const held = deposits.model(db);
      for (const sender of await held.distinct('sender', { accountId: null })) {
        if (stopping.aborted) return;
        const owner = sender ? await findUserByProvenWallet(db, sender) : null;
        if (!owner) continue;
        for (const deposit of await held.find({ accountId: null, sender }).sort('slot').lean()) {
          await ledger.submit(creditDeposit(deposit, owner.id));
        }
      }
    },
  };
}
