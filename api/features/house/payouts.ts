// An operator chooses when the house pays out and how much, and never where. So the worst that a
// rogue one can do here is to send the host's money to the host.
import { byCallerId, type Command } from '../../ledger/index.ts';
import { refuse } from '../../shared/errors.ts';
import { BUSINESS_PATH } from '../../shared/house.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';
import type { WithdrawalView } from '../../shared/views.ts';
import { asOperator } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { ensureHouseUser, HOUSE_ID, notifyOperators } from '../identity/index.ts';
import {
  delayExplainer,
  getWithdrawal,
  listWithdrawals,
  reserveWithdrawal,
  withdrawToHost,
} from '../withdrawals/index.ts';
import { HOUSE_CASH } from './spending.ts';

const PAYOUTS_SHOWN = 5;

interface PayoutRequest {
  id: string;
  amount: Micros;
  reason: string;
}

/** Two operators may choose the same id, and the withdrawals of both are the house's. */
export const payoutRequestId = (operatorId: string, id: string): string => `${operatorId}:${id}`;

async function presenter({ db }: Deps): Promise<(view: WithdrawalView) => WithdrawalView> {
  const explain = await delayExplainer(db);
  return (view) => explain({ ...view, id: view.id.slice(view.id.indexOf(':') + 1) });
}

/** The same command as a trader's withdrawal, under the operator's id and in the operators' log. */
export function reservePayout(
  operatorId: string,
  { id, amount, reason }: PayoutRequest,
  walletAddress: string,
): Command<null> {
  const request = { id: payoutRequestId(operatorId, id), walletAddress, amount };
  const reserve = reserveWithdrawal(HOUSE_ID, request);
  const action = { action: 'withdraw_house', target: null, amount, reason };
  return asOperator(operatorId, action, {
    kind: 'withdraw_house',
    idempotency: byCallerId(operatorId, id, { amount }),
    needs: reserve.needs,
    decide(draft) {
      const cash = draft.balance(HOUSE_CASH);
      if (amount <= cash) return reserve.decide(draft);
      return refuse('insufficient_cash', `The house has only $${toDecimal(cash)} in cash.`);
    },
  });
}

export async function getPayout(
  deps: Deps,
  operatorId: string,
  id: string,
): Promise<WithdrawalView> {
  const view = await getWithdrawal(deps, HOUSE_ID, payoutRequestId(operatorId, id));
  return (await presenter(deps))(view);
}

export async function latestPayouts(deps: Deps): Promise<WithdrawalView[]> {
  const { items } = await listWithdrawals(deps, HOUSE_ID, { limit: PAYOUTS_SHOWN });
  return items.map(await presenter(deps));
}

export async function payOutHouse(
  deps: Deps,
  operatorId: string,
  request: PayoutRequest,
): Promise<WithdrawalView> {
  const id = payoutRequestId(operatorId, request.id);
  await ensureHouseUser(deps);
  const view = await withdrawToHost(deps, id, (to) => reservePayout(operatorId, request, to));
  await notifyOperators(deps, {
    key: `house-payout:${id}`,
    title: `The house is paying out $${view.amount}`,
    body: `It goes to ${view.walletAddress}. The log says who asked, and why.`,
    path: BUSINESS_PATH,
    email: true,
  });
  return (await presenter(deps))(view);
}
