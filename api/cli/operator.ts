import { makeOperator } from '../features/accounts/index.ts';
import { StartupError } from '../platform/startup-error.ts';
import { withExistingHunch } from './attach.ts';
import type { Invocation } from './commands.ts';

export async function addOperator(invocation: Invocation, typed: string): Promise<void> {
  const email = typed.trim();
  if (!(await withExistingHunch(invocation, (db) => makeOperator(db, email)))) {
    throw new StartupError(`No account has the e-mail address "${email}". Sign up with it first.`);
  }
  console.log(`${email} is now an operator.`);
}
