import type { Job } from '../../platform/async/jobs.ts';
import { creditDeposit } from './commands.ts';
import type { DepositParts } from './records.ts';

/** A wallet's proof wakes this job. Its own turn covers a process that died just after a proof. */
export function suspenseJob({ records, ledger }: DepositParts): Job {
  return {
    name: 'release-suspense',
    everyMs: 30_000,
    async run(stopping) {
      for (const sender of await records.sendersInSuspense()) {
        if (stopping.aborted) return;
        const owner = sender && (await records.accountOfWallet(sender));
        if (!owner) continue;
        for (const deposit of await records.heldFrom(sender)) {
          await ledger.submit(creditDeposit(deposit, owner));
        }
      }
    },
  };
}
