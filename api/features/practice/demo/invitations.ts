import type { Deps } from '../../deps.ts';
import { createInvitation, listInvitations } from '../../identity/index.ts';

/** One to try in the console. Sign-up stays open, and the look standard, until the host says. */
export async function seedInvitation({ db, now }: Deps): Promise<void> {
  if ((await listInvitations(db, { limit: 1 })).items.length > 0) return;
  const note = 'Demo: require invitations, then open this link in a private window';
  await createInvitation(db, now(), { note, maxUses: 25, days: null });
}
