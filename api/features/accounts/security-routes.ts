import { route, type Route } from '../../http/route.ts';
import { securityEndpoints as endpoints } from '../../shared/endpoints/security.ts';
import type { Deps } from '../deps.ts';
import { askForReset, changePassword, resetPassword } from './new-password.ts';
import { endOtherSessions, endSession, listSessions } from './sessions.ts';
import {
  renewRecoveryCodes,
  setUpTwoFactor,
  turnOffTwoFactor,
  turnOnTwoFactor,
} from './two-factor.ts';
import { presentUser } from './users.ts';
import { askForVerification, verifyEmail } from './verification.ts';

export function securityRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.changePassword, async ({ user, input, session }) => {
      await changePassword(deps, session, user.id, input);
      return null;
    }),

    route(endpoints.askForReset, ({ input }) => {
      askForReset(deps, input.email);
      return null;
    }),

    route(endpoints.resetPassword, async ({ input, session }) =>
      presentUser(deps, await resetPassword(deps, session, input)),
    ),

    route(endpoints.askForVerification, async ({ user }) => {
      await askForVerification(deps, user.id);
      return null;
    }),

    route(endpoints.verifyEmail, async ({ input }) => {
      await verifyEmail(deps, input.token);
      return null;
    }),

    route(endpoints.setUpTwoFactor, ({ user, input, session }) =>
      setUpTwoFactor(deps, session, user.id, input.password),
    ),

    route(endpoints.turnOnTwoFactor, async ({ user, input, session }) => ({
      recoveryCodes: await turnOnTwoFactor(deps, session, user.id, input.code),
    })),

    route(endpoints.turnOffTwoFactor, async ({ user, input }) => {
      await turnOffTwoFactor(deps, user.id, input);
      return null;
    }),

    route(endpoints.renewRecoveryCodes, async ({ user, input }) => ({
      recoveryCodes: await renewRecoveryCodes(deps, user.id, input),
    })),

    route(endpoints.listSessions, ({ user, input, session }) =>
      listSessions(deps, session, user.id, input),
    ),

    route(endpoints.endOtherSessions, async ({ user, session }) => {
      await endOtherSessions(deps.db, session, user.id);
      return null;
    }),

    route(endpoints.endSession, async ({ user, input }) => {
      await endSession(deps.db, user.id, input.id);
      return null;
    }),
  ];
}
