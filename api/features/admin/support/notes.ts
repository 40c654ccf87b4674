// Notes are outside the ledger, so that closing an account can erase them.
import type { Connection } from 'mongoose';
import type { Page } from '../../../http/route.ts';
import { findPage, type PageRequest } from '../../../platform/db/paging.ts';
import { newId } from '../../../platform/ids.ts';
import { HunchError } from '../../../shared/errors.ts';
import { toIso } from '../../../shared/time.ts';
import type { NoteView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { getUser, publicProfiles } from '../../identity/index.ts';
import { notes, type NoteRow } from './tables.ts';

function present({ _id, text, createdAt }: NoteRow, operator = ''): NoteView {
  return { id: _id, operator, text, createdAt: toIso(createdAt) };
}

export async function listNotes(
  db: Connection,
  accountId: string,
  page: PageRequest,
): Promise<Page<NoteView[]>> {
  const found = await findPage(notes(db), { accountId }, { by: 'createdAt', direction: -1 }, page);
  const authors = await publicProfiles(
    db,
    found.items.map(({ operatorId }) => operatorId),
  );
  return {
    ...found,
    items: found.items.map((row) => present(row, authors.get(row.operatorId)?.handle)),
  };
}

export async function addNote(
  { db, now }: Deps,
  operatorId: string,
  { accountId, text }: { accountId: string; text: string },
): Promise<NoteView> {
  if ((await getUser(db, accountId)).closedAt) {
    throw new HunchError('account_closed', 'This account is closed, and keeps no notes.');
  }
  const row = { _id: newId(), accountId, operatorId, text, createdAt: now() };
  await notes(db).create(row);
  return present(row, (await getUser(db, operatorId)).handle);
}
