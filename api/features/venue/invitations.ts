import type { Context } from 'koa';
import { publicOrigin } from '../../http/origin.ts';
import { route, type Route } from '../../http/route.ts';
import { newId } from '../../platform/ids.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { toIso } from '../../shared/time.ts';
import { invitationPath } from '../../shared/venue/invitations.ts';
import type { InvitationView } from '../../shared/views.ts';
import { logAction } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import {
  createInvitation,
  getInvitation,
  invitationStatus,
  listInvitations,
  revokeInvitation,
  setSignUpMode,
  type InvitationRow,
} from '../identity/index.ts';

export function invitationRoutes({ db, ledger, now, settings }: Deps): Route[] {
  const present = (row: InvitationRow, ctx: Context): InvitationView => ({
    id: row._id,
    code: row.code,
    link: publicOrigin(ctx, settings.publicUrl) + invitationPath(row.code),
    note: row.note,
    uses: row.uses,
    maxUses: row.maxUses,
    status: invitationStatus(row, now()),
    createdAt: toIso(row.createdAt),
    expiresAt: row.expiresAt === null ? null : toIso(row.expiresAt),
  });

  return [
    route(endpoints.setSignUp, async ({ user, input: { mode, reason } }) => {
      const action = mode === 'open' ? 'open_sign_up' : 'require_invitations';
      await ledger.submit(logAction(user.id, { action, target: null, reason }));
      await setSignUpMode(db, mode);
      return { mode };
    }),

    route(endpoints.createInvitation, async ({ user, input: { reason, ...terms }, ctx }) => {
      // The log is in backups, so it names an invitation by its id and never by its code.
      const id = newId();
      await ledger.submit(logAction(user.id, { action: 'create_invitation', target: id, reason }));
      return present(await createInvitation(db, now(), { id, note: reason, ...terms }), ctx);
    }),

    route(endpoints.listInvitations, async ({ input, ctx }) => {
      const { items, nextCursor } = await listInvitations(db, input);
      return { items: items.map((row) => present(row, ctx)), nextCursor };
    }),

    route(endpoints.revokeInvitation, async ({ user, input: { id, reason }, ctx }) => {
      await getInvitation(db, id);
      await ledger.submit(logAction(user.id, { action: 'revoke_invitation', target: id, reason }));
      return present(await revokeInvitation(db, id), ctx);
    }),
  ];
}
