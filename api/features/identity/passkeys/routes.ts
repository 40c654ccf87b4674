import { route, type Route } from '../../../http/route.ts';
import { currentSessionId } from '../../../http/sessions.ts';
import { endpoints } from '../../../shared/endpoints/index.ts';
import type { Deps } from '../../deps.ts';
import { presentUser } from '../accounts/users.ts';
import { requestAssertion, signInWithPasskey } from './assertions.ts';
import { addPasskey, listPasskeys, removePasskey, setUpPasskey } from './commands.ts';
import { requireRelyingParty } from './relying-party.ts';

export function passkeyRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.passkeyLoginChallenge, ({ ctx }) =>
      requestAssertion(deps, requireRelyingParty(deps.settings, ctx)),
    ),

    route(endpoints.passkeyLogin, async ({ input, session, ctx }) => {
      const party = requireRelyingParty(deps.settings, ctx);
      return presentUser(deps, await signInWithPasskey(deps, party, session, input.passkey));
    }),

    route(endpoints.passkeyChallenge, async ({ user, session, ctx }) => {
      const holder = { userId: user.id, sessionId: await currentSessionId(session) };
      return requestAssertion(deps, requireRelyingParty(deps.settings, ctx), holder);
    }),

    route(endpoints.setUpPasskey, (call) => setUpPasskey(deps, call)),

    route(endpoints.addPasskey, async (call) => {
      await addPasskey(deps, call, call.input.credential);
      return presentUser(deps, call.user.id);
    }),

    route(endpoints.listPasskeys, ({ user }) => listPasskeys(deps, user.id)),

    route(endpoints.removePasskey, async (call) => {
      await removePasskey(deps, call, call.input.id);
      return presentUser(deps, call.user.id);
    }),
  ];
}
