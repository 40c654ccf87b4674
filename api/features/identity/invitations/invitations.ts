import { randomInt } from 'node:crypto';
import type { Connection } from 'mongoose';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { newId } from '../../../platform/ids.ts';
import { HunchError } from '../../../shared/errors.ts';
import { DAY, type Time } from '../../../shared/time.ts';
import { CODE_ALPHABET, CODE_LENGTH, spellCode } from '../../../shared/venue/invitations.ts';
import type { InvitationView } from '../../../shared/views.ts';
import { invitations, type InvitationRow } from './tables.ts';

interface Terms {
  id?: string;
  note: string;
  maxUses: number;
  /** Null never expires. */
  days: number | null;
}

export function invitationStatus(row: InvitationRow, now: Time): InvitationView['status'] {
  if (row.revoked) return 'revoked';
  if (row.uses >= row.maxUses) return 'used_up';
  return row.expiresAt !== null && now >= row.expiresAt ? 'expired' : 'open';
}

export async function createInvitation(
  db: Connection,
  now: Time,
  { id = newId(), note, maxUses, days }: Terms,
): Promise<InvitationRow> {
  const pick = (): string => CODE_ALPHABET.charAt(randomInt(CODE_ALPHABET.length));
  const code = spellCode(Array.from({ length: CODE_LENGTH }, pick).join(''));
  const expiresAt = days === null ? null : now + days * DAY;
  const row = { _id: id, code, note, uses: 0, maxUses, revoked: false, createdAt: now, expiresAt };
  await invitations(db).create(row);
  return row;
}

export function listInvitations(db: Connection, page: PageRequest): Promise<Page<InvitationRow[]>> {
  return findPage(invitations(db), {}, { by: 'createdAt', direction: -1 }, page);
}

export async function getInvitation(db: Connection, id: string): Promise<InvitationRow> {
  const row = await invitations(db).findById(id).lean();
  if (!row) throw new HunchError('not_found', 'Invitation not found');
  return row;
}

export async function revokeInvitation(db: Connection, id: string): Promise<InvitationRow> {
  await invitations(db).updateOne({ _id: id }, { revoked: true });
  return getInvitation(db, id);
}
