import { route, type Route } from '../../http/route.ts';
import { currentSessionId } from '../../http/sessions.ts';
import { noticeEndpoints as endpoints } from '../../shared/endpoints/notices.ts';
import type { Deps } from '../deps.ts';
import { countUnread, kindsOff, listNotices, markRead, switchKinds } from './inbox/inbox.ts';
import { listAlerts, setAlert } from './price-alerts/commands.ts';
import type { AlertsJob } from './price-alerts/job.ts';
import { subscribe } from './push/devices.ts';
import type { Vapid } from './push/vapid.ts';
import { alertRows, deviceRows } from './tables.ts';

export function notificationRoutes(deps: Deps, vapid: Vapid, job: AlertsJob): Route[] {
  const { db } = deps;
  return [
    route(endpoints.listNotices, ({ user, input }) => listNotices(db, user.id, input)),

    route(endpoints.countUnreadNotices, ({ user }) => countUnread(db, user.id)),

    route(endpoints.markNoticesRead, async ({ user, input }) => {
      await markRead(db, user.id, input.ids);
      return countUnread(db, user.id);
    }),

    route(endpoints.getNoticeKinds, ({ user }) => kindsOff(db, user.id)),

    route(endpoints.switchNoticeKinds, async ({ user, input }) => {
      await switchKinds(db, user.id, input);
      return kindsOff(db, user.id);
    }),

    route(endpoints.getPushKey, async () => ({ publicKey: await vapid.publicKey() })),

    route(endpoints.subscribeToPush, async ({ user, session, input }) => {
      const sessionId = await currentSessionId(session);
      await subscribe(deps, { accountId: user.id, sessionId }, input);
      return null;
    }),

    route(endpoints.unsubscribeFromPush, async ({ user, session }) => {
      const sessionId = await currentSessionId(session);
      await deviceRows(db).deleteMany({ accountId: user.id, sessionId });
      return null;
    }),

    route(endpoints.setAlert, async ({ user, input }) => {
      const alert = await setAlert(deps, user.id, input);
      job.check(input.marketId);
      return alert;
    }),

    route(endpoints.listAlerts, ({ user }) => listAlerts(deps, user.id)),

    route(endpoints.removeAlert, async ({ user, input }) => {
      await alertRows(db).deleteOne({ _id: input.id, accountId: user.id });
      return null;
    }),
  ];
}
