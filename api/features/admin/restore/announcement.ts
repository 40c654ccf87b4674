import { rowKey, type Command } from '../../../ledger/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { derivedId } from '../../../platform/ids.ts';
import { readVenueName } from '../../../platform/venue/index.ts';
import { inUtc } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { ownersAfter } from '../../identity/index.ts';
import { notify } from '../../notifications/index.ts';
import { restores, type RestoreRow } from './tables.ts';

const ACCOUNTS_AT_ONCE = 200;

const PATH = '/settings/security';

function bodyOf({ copyTakenAt }: RestoreRow): string {
  return [
    `The backup is from ${inUtc(copyTakenAt)}. Later trades, results and changes to your account are lost. Deposits and withdrawals are read again from the chain.`,
    'Check your password, two-factor, wallets and limits: make any later change again, a self-exclusion too. Any passkeys must be added again.',
    'Open orders and stops were cancelled, API keys have ended, and each market is paused until an operator has reviewed it.',
  ].join(' ');
}

function noteTold(seen: RestoreRow, toldUpTo: string | null): Command<null> {
  return {
    kind: 'note_restore_told',
    needs: { rows: [rowKey(restores, seen._id)] },
    decide(draft) {
      const isNext = draft.get(restores, seen._id)?.toldUpTo === seen.toldUpTo;
      if (isNext) draft.update(restores, seen._id, { toldUpTo });
      return null;
    },
  };
}

/** Told first and noted after. The notice and the e-mail have ids, so a repeat adds neither. */
async function tellNext(deps: Deps, restore: RestoreRow): Promise<void> {
  const { db, ledger, mail } = deps;
  const page = { after: restore.toldUpTo ?? '', limit: ACCOUNTS_AT_ONCE };
  const owners = await ownersAfter(db, { ...page, createdBy: restore.restoredAt });
  const [key, body] = [`restore:${restore._id}`, bodyOf(restore)];
  const title = `${await readVenueName(db)} was restored from a backup`;
  const notice = { kind: 'security', key, title, body, path: PATH } as const;
  await notify(
    deps,
    owners.map(({ id }) => ({ accountId: id, ...notice })),
  );
  for (const { id, email } of owners) {
    await mail.post({ id: derivedId(key, id), to: email, subject: title, text: body, path: PATH });
  }
  await ledger.submit(noteTold(restore, owners.at(-1)?.id ?? null));
}

export function announcementJob(deps: Deps): Job {
  return {
    name: 'announce-restore',
    everyMs: 60_000,
    async run(stopping) {
      while (!stopping.aborted) {
        const untold = { toldUpTo: { $ne: null } };
        const restore = await restores.model(deps.db).findOne(untold).lean();
        if (!restore) return;
        await tellNext(deps, restore);
      }
    },
  };
}
