import { auditAll } from '../audit.ts';
import { openDeps } from '../services.ts';
import { withExistingHunch } from './attach.ts';
import type { Invocation } from './commands.ts';

export async function audit(invocation: Invocation): Promise<void> {
  const problems = await withExistingHunch(invocation, async (_db, settings) => {
    const { deps, close } = await openDeps(settings);
    return auditAll(deps).finally(close);
  });
  if (problems.length === 0) {
    console.log('Audit passed: the hash chain, balances, markets and reserves are all in order.');
    return;
  }
  const count = problems.length === 1 ? '1 problem' : `${problems.length} problems`;
  console.log([`Audit failed, with ${count}:`, ...problems].join('\n- '));
  process.exitCode = 1;
}
