import type { Job } from '../../platform/async/jobs.ts';
import { inUtc } from '../../shared/time.ts';
import type { Deps } from '../deps.ts';
import { followLedger, notify, type NewNotice } from '../notifications/index.ts';
import { operatorActions, type OperatorActionRow } from './tables.ts';

const ACTIONS_AT_ONCE = 200;

/** The operator's reason is for the log. It may concern others, or an inquiry. */
function describe({
  action,
  until = 0,
}: OperatorActionRow): Pick<NewNotice, 'title' | 'body'> | null {
  switch (action) {
    case 'suspend_account':
      return {
        title: 'Your trading is suspended',
        body: 'An operator has suspended trading on your account. Your open orders are cancelled, and your stops cannot sell. You keep your cash and your positions.',
      };
    case 'restore_account':
      return {
        title: 'You can trade again',
        body: 'An operator has ended your suspension. Cancelled orders do not come back.',
      };
    case 'hold_withdrawals':
      return {
        title: 'Your withdrawals are on hold',
        body: `An operator has held your withdrawals until ${inUtc(until)}. Any that has not been sent waits until then, and you can cancel it.`,
      };
    case 'release_withdrawals':
      return {
        title: 'The hold on your withdrawals has ended',
        body: 'An operator has ended it. Withdrawals that waited only for this now go out.',
      };
    default:
      return null;
  }
}

/** Tells an account's owner of what operators have imposed on it, or lifted. */
export function restrictionsJob(deps: Deps): Job {
  return followLedger(deps, {
    name: 'restriction-notices',
    concerns: ({ table }) => table === operatorActions.name,
    async tell(after, session) {
      const rows = await operatorActions
        .model(deps.db)
        .find({ _id: { $gt: after } }, null, { session })
        .sort('_id')
        .limit(ACTIONS_AT_ONCE)
        .lean();
      const notices = rows.flatMap((row): NewNotice[] => {
        const [{ _id, accountId }, words] = [row, describe(row)];
        if (!words || accountId === undefined) return [];
        const key = `restriction:${_id}`;
        return [{ accountId, kind: 'security', key, email: true, path: '/portfolio', ...words }];
      });
      await notify(deps, notices, session);
      return { position: rows.at(-1)?._id ?? after, more: rows.length === ACTIONS_AT_ONCE };
    },
  });
}
