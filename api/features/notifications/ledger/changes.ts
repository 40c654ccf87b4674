import {
  aboutMarket,
  marketChanges,
  marketsOf,
  provisionsOf,
  type MarketChangeRow,
} from '../../../exchange/index.ts';
import type { Job } from '../../../platform/async/jobs.ts';
import { FIELD_NAMES, type AuthorRole } from '../../../shared/markets/changes.ts';
import type { Deps } from '../../deps.ts';
import { notify } from '../inbox/notify.ts';
import { followLedger } from './follow.ts';
import { nextHolders, untoldAfter } from './holders.ts';

const AUTHORS: Record<AuthorRole, string> = {
  creator: 'The creator',
  operator: 'An operator',
  feed: 'The scores feed',
};
const LIST = new Intl.ListFormat('en-GB');

function describe({ fields, role, reason }: MarketChangeRow): { title: string; body: string } {
  const did = (what: string): string =>
    `${AUTHORS[role]} ${what}.${reason === null ? '' : ` Reason: ${reason}`}`;
  if (fields[0]?.field === 'clarification') {
    return fields[0].to === null
      ? { title: 'Clarification removed', body: did('removed a clarification') }
      : { title: 'Rules clarified', body: did('added a clarification. Read it under Rules') };
  }
  if (fields[0]?.field === 'outcomes') {
    const what = `split ${fields[0].to ?? 'an outcome'} from Other. What your shares pay has not changed`;
    return { title: 'New outcome', body: did(what) };
  }
  const names = LIST.format(fields.map(({ field }) => FIELD_NAMES[field]));
  return { title: 'Market amended', body: did(`changed the ${names}`) };
}

/** Tells a market's holders and providers of each change that someone else made. */
export function changesJob(deps: Deps): Job {
  const { db } = deps;
  return followLedger(deps, {
    name: 'change-notices',
    concerns: ({ table }) => table === marketChanges.name,
    async tell(after, session) {
      const change = await marketChanges
        .model(db)
        .findOne({ _id: untoldAfter(after) }, null, { session })
        .sort('_id')
        .lean();
      if (!change) return { position: after, more: false };

      const { _id: id, marketId, authorId } = change;
      const market = (await marketsOf(db, [change], session))(marketId);
      const { byHolder, position } = await nextHolders(db, { id, marketId }, after, session);
      const told = new Set([
        ...provisionsOf(market).map(({ providerId }) => providerId),
        ...byHolder.map(([holder]) => holder),
      ]);
      const content = { key: `change:${id}`, ...describe(change), ...aboutMarket(market) };
      // A new category or picture changes nothing that a share pays.
      const email = change.fields.some(({ field }) => field !== 'category' && field !== 'images');
      const notices = [...told]
        .filter((accountId) => accountId !== authorId)
        .map((accountId) => ({ accountId, kind: 'market' as const, email, ...content }));
      await notify(deps, notices, session);
      return { position, more: true };
    },
  });
}
