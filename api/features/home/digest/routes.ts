import { route, type Route } from '../../../http/route.ts';
import { UNSUBSCRIBE_PATH } from '../../../shared/accounts/digest.ts';
import { digestEndpoints as endpoints } from '../../../shared/endpoints/digest.ts';
import type { Deps } from '../../deps.ts';
import { readDigest, subscribe, unsubscribe, unsubscribeByToken } from './subscriptions.ts';

export function digestRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.getDigest, ({ user }) => readDigest(deps, user.id)),
    route(endpoints.subscribeToDigest, async ({ user, input }) => {
      await subscribe(deps, user.id, input);
      return readDigest(deps, user.id);
    }),
    route(endpoints.stopDigest, async ({ user }) => {
      await unsubscribe(deps, user.id);
      return readDigest(deps, user.id);
    }),
    // Mail scanners follow every link, so this one only leads to the button.
    route(endpoints.openUnsubscribePage, ({ ctx, input }) => {
      ctx.redirect(`${UNSUBSCRIBE_PATH}#${encodeURIComponent(input.token)}`);
      return null;
    }),
    route(endpoints.unsubscribeFromDigest, async ({ input }) => {
      await unsubscribeByToken(deps, input.token);
      return null;
    }),
  ];
}
