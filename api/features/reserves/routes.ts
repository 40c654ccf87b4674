import { route, type Route } from '../../http/route.ts';
import { reserveEndpoints as endpoints } from '../../shared/endpoints/reserves.ts';
import { invalidField } from '../../shared/errors.ts';
import type { Deps } from '../deps.ts';
import { listStrays, onBehalfOfCaller, settleStray, type StrayPayer } from '../funding/index.ts';
import { breakdownReader } from './breakdown.ts';
import { listRoots, proofFor } from './proofs.ts';
import type { Reconciler } from './reconciler.ts';
import { describeFreeze, resume } from './recovery.ts';

function payerOf(input: { accountId?: string; depositSignature?: string }): StrayPayer {
  const { accountId, depositSignature } = input;
  if (accountId !== undefined && depositSignature === undefined) return { accountId };
  if (depositSignature !== undefined && accountId === undefined) return { depositSignature };
  throw invalidField('accountId', 'Name who pays: either accountId or depositSignature.');
}

export function reserveRoutes(deps: Deps, reconciler: Reconciler): Route[] {
  const { db } = deps;
  const readBreakdown = breakdownReader();
  return [
    route(endpoints.reserveBreakdown, async (call) =>
      readBreakdown(await onBehalfOfCaller(deps, call)),
    ),
    route(endpoints.reserveRoots, ({ input }) => listRoots(db, input)),
    route(endpoints.reserveProof, ({ user }) => proofFor(db, user.id)),

    route(endpoints.freeze, async () => ({ freeze: await describeFreeze(deps, reconciler) })),
    route(endpoints.liftFreeze, ({ user, input }) =>
      resume(deps, reconciler, user.id, input.reason),
    ),
    route(endpoints.listStrays, ({ input }) => listStrays(db, input)),
    route(endpoints.settleStray, ({ user, input }) =>
      settleStray(deps, user.id, input, payerOf(input)),
    ),
  ];
}
