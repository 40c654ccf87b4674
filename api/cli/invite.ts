import { createInvitation } from '../features/identity/index.ts';
import { invitationPath } from '../shared/venue/invitations.ts';
import { withExistingHunch } from './attach.ts';
import type { Invocation } from './invocation.ts';

const TERMS = { note: 'Made with "hunch invite"', maxUses: 1, days: 7 };

export async function invite(invocation: Invocation): Promise<void> {
  const { code } = await withExistingHunch(invocation, (db) =>
    createInvitation(db, Date.now(), TERMS),
  );
  console.log(`The code ${code} lets one person sign up within ${TERMS.days} days.`);
  const { publicUrl } = invocation.settings;
  if (publicUrl) console.log(new URL(invitationPath(code), publicUrl).href);
}
