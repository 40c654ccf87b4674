import { auditAll } from '../audit.ts';
import { openDeps } from '../services.ts';
import { withExistingHunch } from './attach.ts';
import type { Invocation } from './invocation.ts';
import { count } from './output.ts';

export async function audit(invocation: Invocation): Promise<void> {
  const problems = await withExistingHunch(invocation, async (_db, settings) => {
    const { deps, close } = await openDeps(settings);
    return auditAll(deps).finally(close);
  });
  if (problems.length === 0) {
    console.log('Audit passed: the hash chain, balances, markets and reserves are all in order.');
    return;
  }
  console.log(
    [`Audit failed, with ${count(problems.length, 'problem')}:`, ...problems].join('\n- '),
  );
  process.exitCode = 1;
}
