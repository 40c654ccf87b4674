import { route, type Route } from '../../http/route.ts';
import { readTimeline } from '../../ledger/index.ts';
import type { Timeline } from '../../platform/time/deadlines.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { HunchError, invalidField, isRefusal } from '../../shared/errors.ts';
import { toDecimal } from '../../shared/money.ts';
import { toIso } from '../../shared/time.ts';
import type { CheckedAddressView, SavedAddressView } from '../../shared/views.ts';
import type { Deps } from '../deps.ts';
import {
  findSavedAddress,
  listSavedAddresses,
  removeSavedAddress,
  requireFirstFactor,
  saveAddress,
  walletWaitEnd,
  type SavedAddressRow,
} from '../identity/index.ts';
import { onBehalfOfAccount } from '../node-budget.ts';
import { accountFeeFor, inspectAddress } from './account-fee.ts';

function present({ settings }: Deps, row: SavedAddressRow, timeline: Timeline): SavedAddressView {
  const end = walletWaitEnd(row, timeline, settings);
  const { address, label } = row;
  return { address, label, payableAt: end > timeline.now ? toIso(end) : null };
}

async function check(deps: Deps, accountId: string, address: string): Promise<CheckedAddressView> {
  const row = await findSavedAddress(deps.db, accountId, address);
  if (!row) throw new HunchError('not_found', 'You have not saved this address.');
  const fee = await accountFeeFor(deps, accountId, address);
  return {
    ...present(deps, row, await readTimeline(deps)),
    accountFee: toDecimal(isRefusal(fee) ? 0n : fee),
    problem: isRefusal(fee) ? fee.message : null,
  };
}

async function requireWallet(deps: Deps, address: string): Promise<void> {
  const payee = await inspectAddress(deps, address);
  if (isRefusal(payee)) throw invalidField('address', payee.message);
}

export function addressRoutes(deps: Deps): Route[] {
  return [
    route(endpoints.saveWithdrawalAddress, async (call) => {
      const { user, input } = call;
      const { address } = input;
      const asCaller = onBehalfOfAccount(deps, `withdrawals of ${user.id}`);
      const { requireSecondFactor } = await requireFirstFactor(deps, call);
      // Before the code, which a mistaken address must not use up.
      await requireWallet(asCaller, address);
      await requireSecondFactor(`save ${address}`);
      await saveAddress(deps, user.id, input);
      return check(asCaller, user.id, address);
    }),

    route(endpoints.listWithdrawalAddresses, async ({ user }) => {
      const timeline = await readTimeline(deps);
      const rows = await listSavedAddresses(deps.db, user.id);
      return rows.map((row) => present(deps, row, timeline));
    }),

    route(endpoints.checkWithdrawalAddress, ({ user, input }) =>
      check(onBehalfOfAccount(deps, user.id), user.id, input.address),
    ),

    route(endpoints.removeWithdrawalAddress, async ({ user, input }) => {
      await removeSavedAddress(deps, user.id, input.address);
      return null;
    }),
  ];
}
