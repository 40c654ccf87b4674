// Says how a write ended to a caller who never got its answer, and makes sure that it stays so.
import type { z } from 'zod';
import { writeEndpoints, type writeOutcomeView } from '../../shared/endpoints/writes.ts';
import { HunchError } from '../../shared/errors.ts';
import { route, type Route } from '../route.ts';
import { handOverSession, isOwedSession, mayRead } from './access.ts';
import { isRunning, type ReceiptDeps } from './once.ts';
import type { Receipt } from './store.ts';

type Outcome = z.output<typeof writeOutcomeView>;

/** Whether the ledger carried out the write with this id. If it did not, it never will. */
export type SettleLedgerId = (userId: string, id: string) => Promise<boolean>;

export function outcomeRoute(deps: ReceiptDeps, routes: Route[], settleId: SettleLedgerId): Route {
  const { store, now } = deps;

  /** The answer died with its process, or with the database. Only the ledger can still know. */
  async function recover(key: string, { userId, names, route: name }: Receipt): Promise<Outcome> {
    const recall = routes.find(({ endpoint }) => endpoint.route === name)?.recall;
    if (!recall || !userId || !names?.id) return { state: 'interrupted' };
    if (await settleId(userId, names.id)) {
      const body = await recall({ user: { id: userId }, input: { ...names, id: names.id } });
      return { state: 'answered', status: 200, body };
    }
    await store.markCancelled(key);
    return { state: 'cancelled' };
  }

  return route(writeEndpoints.settleWrite, async ({ input, user, session, ctx }) => {
    const { key, accountId } = input;
    const asker = { userId: user?.id ?? null, sessionId: session.presentedId() };
    const receipt = await store.cancelIfUnclaimed(key);
    // Told to anyone: by ending its session, the write may just have made its sender a visitor.
    if (receipt && isRunning(receipt, now())) return { state: 'running' as const };

    const isSender =
      !accountId || accountId === asker.userId || (receipt && isOwedSession(receipt, asker, now()));
    if (!isSender || (receipt && !mayRead(receipt, asker, now()))) {
      throw user
        ? new HunchError('forbidden', 'Another account sent this request.')
        : new HunchError('unauthorized', 'Unauthorized');
    }
    if (!receipt || receipt.state === 'cancelled') return { state: 'cancelled' as const };
    if (!receipt.answer) return recover(key, receipt);
    handOverSession(ctx, receipt, asker, now());
    const { status, body } = receipt.answer;
    return { state: 'answered' as const, status, body };
  });
}
