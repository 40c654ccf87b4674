import type { Deps } from '../features/deps.ts';
import { countOperators } from '../features/identity/index.ts';
import { approveOwnWithdrawal, ownHeldWithdrawals } from '../features/withdrawals/index.ts';
import { StartupError } from '../platform/startup-error.ts';
import { openDeps } from '../services.ts';
import { toDecimal } from '../shared/money.ts';
import { withExistingHunch } from './attach.ts';
import type { Invocation } from './invocation.ts';

/** The id must be named: somebody who has taken over the account may have asked for one too. */
async function approveOrList(deps: Deps, id: string | undefined): Promise<string> {
  if ((await countOperators(deps.db)) > 1) {
    throw new StartupError('There is more than one operator. Another approves it in the console.');
  }
  const held = await ownHeldWithdrawals(deps.db);
  const describe = ({ amount, walletAddress }: (typeof held)[number]): string =>
    `${toDecimal(amount)} USDC to ${walletAddress}`;
  if (id === undefined) {
    const lines = held.map((row) => `${describe(row)}: hunch withdrawal approve ${row._id}`);
    return lines.join('\n') || "No withdrawal of the operator's waits for approval.";
  }
  const row = held.find(({ _id }) => _id === id.trim());
  if (!row) {
    throw new StartupError(
      `No withdrawal of the operator's with the id "${id}" waits for approval. Leave the id out for a list.`,
    );
  }
  await approveOwnWithdrawal(deps, row);
  return `Approved: ${describe(row)}.`;
}

export async function approveWithdrawal(invocation: Invocation, id?: string): Promise<void> {
  const outcome = await withExistingHunch(invocation, async (_db, settings) => {
    const { deps, close } = await openDeps(settings);
    return approveOrList(deps, id).finally(close);
  });
  console.log(outcome);
}
