// A thief with a `create` key could open a market at absurd odds, and win its pool from another
// account. So each key has a daily limit, and its owner hears of each day's use.
import type { ExchangeCommand } from '../../exchange/index.ts';
import type { KeyGrant } from '../../http/keys.ts';
import { rowKey } from '../../ledger/index.ts';
import { isRefusal, refuse } from '../../shared/errors.ts';
import { formatBalance, formatDollars } from '../../shared/format.ts';
import { DAY, startOfUtcDay } from '../../shared/time.ts';
import { addToRollingTotal, totalSince } from '../controls/index.ts';
import type { Deps } from '../deps.ts';
import { notify } from '../notifications/index.ts';
import { createMarket, type NewMarket } from './create.ts';
import { keySpending } from './tables.ts';

function withinLimit(creatorId: string, key: KeyGrant, input: NewMarket): ExchangeCommand<string> {
  const command = createMarket(creatorId, input);
  const { needs } = command;
  const { _id: id, dailyLimit = 0n } = key;
  return {
    ...command,
    needs: { ...needs, rows: [...(needs.rows ?? []), rowKey(keySpending, id)] },
    decide(draft) {
      const spent = draft.get(keySpending, id)?.spent ?? [];
      const left = dailyLimit - totalSince(spent, draft.now - DAY);
      if (input.liquidity > left) {
        const limit = `This key may put ${formatDollars(dailyLimit)} into markets in 24 hours`;
        return refuse('limit_reached', `${limit}, and has ${formatBalance(left)} of that left.`);
      }
      const answer = command.decide(draft);
      if (!isRefusal(answer)) {
        draft.update(keySpending, id, {
          spent: addToRollingTotal(spent, input.liquidity, draft.now, DAY),
        });
      }
      return answer;
    },
  };
}

/** Answers with the market's id. */
export async function createMarketByKey(
  deps: Deps,
  creatorId: string,
  key: KeyGrant,
  input: NewMarket,
): Promise<string> {
  const marketId = await deps.ledger.submit(withinLimit(creatorId, key, input));
  await notify(deps, {
    accountId: creatorId,
    kind: 'security',
    key: `markets-by-key:${key._id}:${startOfUtcDay(deps.now())}`,
    title: 'An API key opened a market',
    subject: input.title,
    body: `"${key.name}" put ${formatDollars(input.liquidity)} of your cash into it. You are told once a day. If this was not your program, revoke the key.`,
    path: '/settings/keys',
  }).catch((error: unknown) => deps.log.warn({ err: error }, "A key's owner was not told"));
  return marketId;
}
