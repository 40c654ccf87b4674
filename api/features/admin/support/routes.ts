import { holdings } from '../../../exchange/index.ts';
import { route, type Caller, type Route } from '../../../http/route.ts';
import { readTimeline } from '../../../ledger/index.ts';
import { findPage } from '../../../platform/db/paging.ts';
import { supportEndpoints as endpoints } from '../../../shared/endpoints/support.ts';
import type { TransactionType } from '../../../shared/markets/trading.ts';
import type { LookPart, StatementPart } from '../../../shared/support.ts';
import { toIso } from '../../../shared/time.ts';
import type { TraceView } from '../../../shared/views.ts';
import type { Deps } from '../../deps.ts';
import { creditAccount } from '../../house/index.ts';
import { getUser, listSessions } from '../../identity/index.ts';
import { onBehalfOfAccount } from '../../node-budget.ts';
import { listTransactions, presentPositions } from '../../portfolio/index.ts';
import { presentWithdrawal, withdrawals } from '../../withdrawals/index.ts';
import { getAccountDetail } from '../accounts.ts';
import { listLooks, logLooks } from './looks.ts';
import { addNote, listNotes } from './notes.ts';
import { recordMissedDeposit, traceTransfer } from './trace.ts';

const TYPES_IN: Record<StatementPart, TransactionType[] | undefined> = {
  all: undefined,
  deposits: ['deposit', 'credit'],
  trades: ['buy', 'sell'],
};

export function supportRoutes(deps: Deps): Route[] {
  const { db } = deps;

  /** Answers with the account's id, once the look is logged. */
  async function lookAt(
    call: { user: Caller; input: { accountId: string } },
    part: LookPart,
  ): Promise<string> {
    const { id } = await getUser(db, call.input.accountId);
    await logLooks(deps, call.user.id, [id], part);
    return id;
  }

  async function seenBy({ id }: Caller, trace: TraceView): Promise<TraceView> {
    await logLooks(
      deps,
      id,
      trace.findings.flatMap(({ account }) => account?.id ?? []),
      'transfer',
    );
    return trace;
  }

  return [
    route(endpoints.accountDetail, async (call) =>
      getAccountDetail(deps, await lookAt(call, 'summary')),
    ),
    route(endpoints.accountStatement, async (call) => {
      const asked = { ...call.input, types: TYPES_IN[call.input.part] };
      return listTransactions(db, await lookAt(call, 'statement'), asked);
    }),
    route(endpoints.accountWithdrawals, async (call) => {
      const own = { accountId: await lookAt(call, 'withdrawals') };
      const page = await findPage(
        withdrawals.model(db),
        own,
        { by: 'createdAt', direction: -1 },
        call.input,
      );
      const timeline = await readTimeline(deps);
      const items = page.items.map(async (row) => ({
        ...(await presentWithdrawal(deps, row, timeline)),
        createdAt: toIso(row.createdAt),
      }));
      return { ...page, items: await Promise.all(items) };
    }),
    route(endpoints.accountPositions, async (call) => {
      const own = { accountId: await lookAt(call, 'positions') };
      const page = await findPage(
        holdings.model(db),
        own,
        { by: 'openedAt', direction: -1 },
        call.input,
      );
      return { ...page, items: await presentPositions(deps, page.items) };
    }),
    route(endpoints.accountSessions, async (call) =>
      listSessions(deps, call.session, await lookAt(call, 'sessions'), call.input),
    ),
    route(endpoints.accountNotes, async (call) =>
      listNotes(db, await lookAt(call, 'notes'), call.input),
    ),
    route(endpoints.addAccountNote, ({ user, input }) => addNote(deps, user.id, input)),
    route(endpoints.listLooks, ({ input }) => listLooks(db, input)),

    route(
      endpoints.creditAccount,
      async ({ user, input }) => {
        await creditAccount(deps, user.id, input);
        return { id: input.id };
      },
      ({ input: { id } }) => Promise.resolve({ id }),
    ),

    route(endpoints.traceTransfer, async ({ user, input }) =>
      seenBy(user, await traceTransfer(onBehalfOfAccount(deps, user.id), input.txSignature)),
    ),
    route(endpoints.recordMissedDeposit, async ({ user, input }) =>
      seenBy(user, await recordMissedDeposit(onBehalfOfAccount(deps, user.id), user.id, input)),
    ),
  ];
}
