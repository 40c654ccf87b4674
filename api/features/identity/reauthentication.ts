// The one way in which a signed-in caller shows again who they are, so that a stolen cookie is not
// enough. The password is the first factor and the code the second. A passkey is both.
import type { Context } from 'koa';
import type { Caller } from '../../http/route.ts';
import { currentSessionId, type Session } from '../../http/sessions.ts';
import type { Credentials } from '../../shared/endpoints/accounts.ts';
import { HunchError, invalidField } from '../../shared/errors.ts';
import { MINUTE } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { requirePasskey } from './passkeys/assertions.ts';
import { requireRelyingParty } from './passkeys/relying-party.ts';
import { requirePassword } from './passwords/passwords.ts';
import { requireCode } from './two-factor/codes.ts';

export const PASSWORD_IS_RECENT_MS = 10 * MINUTE;

/** A call to a route whose input has the fields of `firstFactor` or `bothFactors`. */
export interface SignedInCall<Input = unknown> {
  user: Caller;
  session: Session;
  ctx: Context;
  input: Input & Credentials;
}

export interface FirstFactor {
  /** The passkey that was used, if one was. */
  passkeyId: string | undefined;
  /**
   * A step of its own, so that a request that is refused anyway does not use up a code. A retry of
   * the same `action` may give the same code.
   */
  requireSecondFactor: (action?: string) => Promise<void>;
}

export async function requireFirstFactor(deps: Deps, call: SignedInCall): Promise<FirstFactor> {
  const userId = call.user.id;
  const { passkey, password, code } = call.input;
  if (passkey) {
    const party = requireRelyingParty(deps.settings, call.ctx);
    const holder = { userId, sessionId: await currentSessionId(call.session) };
    const passkeyId = await requirePasskey(deps, party, holder, passkey);
    return { passkeyId, requireSecondFactor: () => Promise.resolve() };
  }
  if (password === undefined) throw invalidField('password', 'Password is required');
  await requirePassword(deps, userId, password);
  return {
    passkeyId: undefined,
    requireSecondFactor: (action) => requireCode(deps, userId, code, action),
  };
}

/** Answers with the passkey that was used, if one was. */
export async function requireBothFactors(
  deps: Deps,
  call: SignedInCall,
): Promise<string | undefined> {
  const { passkeyId, requireSecondFactor } = await requireFirstFactor(deps, call);
  await requireSecondFactor();
  return passkeyId;
}

/** For changing wallets, which often follows a login: one that the session just gave will do. */
export async function requireRecentFirstFactor(deps: Deps, call: SignedInCall): Promise<void> {
  const { input, session } = call;
  if (input.passkey || input.password !== undefined) {
    await requireFirstFactor(deps, call);
    return session.notePasswordGiven();
  }
  const givenAt = (await session.read())?.passwordGivenAt ?? -Infinity;
  if (deps.now() - givenAt > PASSWORD_IS_RECENT_MS) {
    throw new HunchError('password_required', 'Enter your password to change your wallets.');
  }
}
