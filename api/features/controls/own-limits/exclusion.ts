import type { Command } from '../../../ledger/index.ts';
import { refuseField } from '../../../shared/errors.ts';
import { DAY, inUtc } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { alertOwner } from '../../identity/index.ts';
import { cancelBarredOrders } from '../barred-orders.ts';
import { controls } from '../tables.ts';
import { ownControl } from './rules.ts';

export function excludeUntil(accountId: string, until: number): Command<null> {
  return {
    kind: 'exclude_self',
    needs: { rows: [ownControl(accountId)] },
    decide(draft) {
      const { excludedUntil = 0 } = draft.get(controls, accountId) ?? {};
      if (until < excludedUntil) {
        const message = `You are excluded until ${inUtc(excludedUntil)}, which cannot be shortened.`;
        return refuseField('days', message);
      }
      draft.update(controls, accountId, { excludedUntil: until, hasBuysToCancel: true });
      return null;
    },
  };
}

/** The exclusion comes first, so that no new buy can rest behind the cancelling. */
export async function excludeSelf(deps: Deps, accountId: string, days: number): Promise<void> {
  const until = deps.now() + days * DAY;
  await deps.ledger.submit(excludeUntil(accountId, until));
  await cancelBarredOrders(deps, accountId);
  await alertOwner(deps, accountId, {
    title: 'Your break from trading has begun',
    body: `You cannot buy or create markets until ${inUtc(until)}. You can still sell and withdraw.`,
    path: '/settings/limits',
  });
}
