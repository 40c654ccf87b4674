import { findUserByEmail, removeTwoFactor } from '../features/identity/index.ts';
import { StartupError } from '../platform/startup-error.ts';
import { openDeps } from '../services.ts';
import { withExistingHunch } from './attach.ts';
import type { Invocation } from './invocation.ts';

export async function turnTwoFactorOff(invocation: Invocation, typed: string): Promise<void> {
  const email = typed.trim();
  await withExistingHunch(invocation, async (db, settings) => {
    const user = await findUserByEmail(db, email);
    if (!user) throw new StartupError(`No account has the e-mail address "${email}".`);
    if (!user.hasTwoFactor) throw new StartupError(`${email} does not have two-factor codes on.`);
    const { deps, close } = await openDeps(settings);
    await removeTwoFactor(deps, user.id).finally(close);
  });
  console.log(`${email} no longer needs two-factor codes.`);
}
