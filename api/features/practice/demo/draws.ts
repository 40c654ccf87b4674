// Short markets that demo traders opened and settled among themselves, which give their profiles
// results, a calibration and a record as creators.
import { requireMarket } from '../../../exchange/index.ts';
import { at } from '../../../shared/invariant.ts';
import { CENT, ONE } from '../../../shared/money.ts';
import { DAY, type Time } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { createMarket } from '../../markets/index.ts';
import { acceptProposal, proposeAsCreator } from '../../resolution/index.ts';
import { placeOrder } from '../../trading/index.ts';
import { chance } from './script.ts';

const DRAWS = 15;
/** One draw settles, and the next opens, after so many steps of trading. */
const STEPS_PER_DRAW = 3;

const thresholdOf = (draw: number): number => 20 + 10 * (draw % 7);
const creatorOf = (draw: number, traders: string[]): string => at(traders, draw % 3);

function create({ ledger }: Deps, draw: number, traders: string[], endsAt: Time): Promise<string> {
  const percent = BigInt(thresholdOf(draw));
  return ledger.submit(
    createMarket(creatorOf(draw, traders), {
      id: `demo-draw-${draw}`,
      title: `Will demo draw ${draw + 1} come out at ${percent} or lower?`,
      description: 'This is a demo market: demo accounts traded it with practice money.',
      rules: 'The demo draws one number from 1 to 100.',
      category: 'technology',
      endDate: new Date(endsAt),
      liquidity: 2_000n * ONE,
      outcomes: [
        { name: 'YES', probability: percent * CENT },
        { name: 'NO', probability: (100n - percent) * CENT },
      ],
    }),
  );
}

async function trade(
  { ledger }: Deps,
  draw: number,
  marketId: string,
  holders: string[],
): Promise<void> {
  const orders = holders.map((accountId, seat) =>
    placeOrder(accountId, {
      id: `demo-draw-${draw}`,
      marketId,
      outcome: chance('draw', draw, seat, 'side') < 0.5 ? 'YES' : 'NO',
      side: 'buy',
      position: 'yes',
      shares: BigInt(40 + Math.floor(160 * chance('draw', draw, seat, 'size'))) * ONE,
    }),
  );
  await Promise.all(orders.map((order) => ledger.submit(order)));
}

/** As any creator's result: proposed, and final once the losers have accepted it. */
async function settle(
  deps: Deps,
  draw: number,
  marketId: string,
  traders: string[],
): Promise<void> {
  const { db, ledger } = deps;
  const creatorId = creatorOf(draw, traders);
  const number = 1 + Math.floor(100 * chance('draw', draw));
  const payouts = number <= thresholdOf(draw) ? [ONE, 0n] : [0n, ONE];
  if (!(await requireMarket(db, marketId)).proposal) {
    const result = { kind: 'winner' as const, payouts, evidence: `The number was ${number}.` };
    await ledger.submit(proposeAsCreator(marketId, creatorId, result, DAY));
  }
  const { proposal, status } = await requireMarket(db, marketId);
  if (!proposal || status === 'resolved') return;
  const acceptances = traders
    .filter((accountId) => accountId !== creatorId)
    .map((accountId) => acceptProposal({ marketId, proposalId: proposal.id, accountId }));
  // Those that follow the last loser's are refused, since the result is final by then.
  await Promise.allSettled(acceptances.map((acceptance) => ledger.submit(acceptance)));
}

/** Gives what to do at each of these steps of the demo's clock. */
export function drawsAt(
  deps: Deps,
  traders: string[],
  times: Time[],
): (step: number) => Promise<void> {
  let openId: string | undefined;
  return async (step) => {
    const draw = step / STEPS_PER_DRAW;
    if (!Number.isInteger(draw) || draw > DRAWS) return;
    if (openId) await settle(deps, draw - 1, openId, traders);
    if (draw === DRAWS) return;
    openId = await create(deps, draw, traders, at(times, step + STEPS_PER_DRAW));
    await trade(
      deps,
      draw,
      openId,
      traders.filter((id) => id !== creatorOf(draw, traders)),
    );
  };
}
