import type { Context } from 'koa';
import { networkOf } from '../../http/client-address.ts';
import { route, type Route } from '../../http/route.ts';
import type { Session } from '../../http/sessions.ts';
import { MINUTE } from '../../shared/durations.ts';
import { accountEndpoints as endpoints } from '../../shared/endpoints/accounts.ts';
import { HunchError } from '../../shared/errors.ts';
import type { Deps } from '../deps.ts';
import { issueChallenge, siteOf, type Subject } from './challenges.ts';
import { requireCode } from './codes.ts';
import { mailLink } from './links.ts';
import { authenticate, requirePassword } from './passwords.ts';
import { createAccount, updateProfile } from './profile.ts';
import { endOtherSessions, signIn } from './sessions.ts';
import { findUserByEmail, presentUser } from './users.ts';
import {
  authenticateWallet,
  hasProvenWallet,
  proveWallet,
  rememberWallet,
  removeWallet,
} from './wallets.ts';

export const PASSWORD_IS_RECENT_MS = 10 * MINUTE;

export function accountRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.signUp, async ({ input, session }) => {
      const userId = await createAccount(deps, input);
      await session.start(userId, 'password');
      if (deps.mail.delivery !== 'off')
        await mailLink(deps, { id: userId, email: input.email }, 'verify');
      return presentUser(deps, userId);
    }),

    route(endpoints.logIn, async ({ input, session, ctx }) => {
      const { lockChanges } = (await findUserByEmail(deps.db, input.email)) ?? {};
      const userId = await authenticate(deps, input, networkOf(ctx.ip));
      await requireCode(deps, userId, input.code);
      await signIn(deps.db, session, { id: userId, lockChanges }, 'password');
      return presentUser(deps, userId);
    }),

    route(endpoints.logOut, async ({ session }) => {
      await session.end();
      return null;
    }),

    route(endpoints.goToLogin, ({ ctx }) => {
      ctx.redirect('/?login=1');
      return null;
    }),

    route(endpoints.goToLogout, async ({ session, ctx }) => {
      await session.end();
      ctx.redirect('/');
      return null;
    }),

    route(endpoints.currentUser, ({ user }) => presentUser(deps, user.id)),

    route(endpoints.updateProfile, async ({ user, input }) => {
      await updateProfile(deps, user.id, input);
      return presentUser(deps, user.id);
    }),
  ];
}

export function walletRoutes(deps: Deps): Route[] {
  async function challenge(ctx: Context, subject: Subject): Promise<{ message: string }> {
    return { message: await issueChallenge(deps, subject, siteOf(deps.settings, ctx)) };
  }

  /** A proven wallet can sign in and receive withdrawals, so a stolen cookie must not add one. */
  async function requireRecentPassword(
    session: Session,
    userId: string,
    password: string | undefined,
  ): Promise<void> {
    if (password !== undefined) {
      await requirePassword(deps, userId, password);
      await session.notePasswordGiven();
      return;
    }
    const givenAt = (await session.read())?.passwordGivenAt ?? -Infinity;
    if (deps.now() - givenAt > PASSWORD_IS_RECENT_MS) {
      throw new HunchError('password_required', 'Enter your password to change your wallets.');
    }
  }

  return [
    route(endpoints.rememberWallet, async ({ user, input }) => {
      await rememberWallet(deps.db, user.id, input.walletAddress);
      return presentUser(deps, user.id);
    }),

    route(endpoints.walletChallenge, ({ user, input, ctx }) =>
      challenge(ctx, { walletAddress: input.walletAddress, userId: user.id }),
    ),

    route(endpoints.proveWallet, async ({ user, input, session }) => {
      // First, so that the same signature can be sent again with the right password.
      await requireRecentPassword(session, user.id, input.password);
      await proveWallet(deps, user.id, input);
      return presentUser(deps, user.id);
    }),

    route(endpoints.removeWallet, async ({ user, input, session }) => {
      const { walletAddress, password } = input;
      if (await hasProvenWallet(deps.db, user.id, walletAddress)) {
        await requireRecentPassword(session, user.id, password);
      }
      if (await removeWallet(deps, user.id, walletAddress)) {
        await endOtherSessions(deps.db, session, user.id, { provedBy: 'wallet' });
      }
      return presentUser(deps, user.id);
    }),

    route(endpoints.walletLoginChallenge, ({ input, ctx }) =>
      challenge(ctx, { walletAddress: input.walletAddress, userId: null }),
    ),

    route(endpoints.walletLogin, async ({ input, session }) => {
      const user = await authenticateWallet(deps, input);
      await signIn(deps.db, session, user, 'wallet');
      return presentUser(deps, user.id);
    }),
  ];
}
