import type { z } from 'zod';
import {
  creatorOf,
  marketCommand,
  transitions,
  type Amendment,
  type Authorship,
  type ExchangeCommand,
  type MarketDraft,
} from '../../exchange/index.ts';
import { rowKey } from '../../ledger/index.ts';
import type { endpoints } from '../../shared/endpoints/index.ts';
import { refuse, refuseField, type Refusal } from '../../shared/errors.ts';
import { isGame } from '../../shared/markets/sports.ts';
import type { Time } from '../../shared/time.ts';
import { asOperator, controls } from '../controls/index.ts';

type AmendmentRequest = z.output<typeof endpoints.amendMarket.input>;

const NOT_THE_CREATOR = refuse('forbidden', "Only a market's creator can change its wording.");

export function asCreator(
  kind: string,
  userId: string,
  marketId: string,
  decide: (market: MarketDraft, by: Authorship) => Refusal | undefined,
): ExchangeCommand<null> {
  const command = marketCommand(kind, marketId, (market, draft) => {
    if (creatorOf(market.row) !== userId) return NOT_THE_CREATOR;
    if (draft.get(controls, userId)?.stopped) {
      return refuse('account_suspended', 'A suspended account cannot reword or clarify a market.');
    }
    return decide(market, { role: 'creator', authorId: userId, reason: null });
  });
  return { ...command, needs: { ...command.needs, rows: [rowKey(controls, userId)] } };
}

export function editAsCreator(userId: string, request: AmendmentRequest): ExchangeCommand<null> {
  const { marketId, category, endDate, reason = null, ...wording } = request;
  return asCreator('amend_market', userId, marketId, (market, by) => {
    if (category ?? endDate) {
      const message = 'Only an operator, with a reason, changes the category or the end date.';
      return refuseField(category ? 'category' : 'endDate', message);
    }
    const { rulesLocked, status } = market.row;
    if (rulesLocked || status !== 'active') {
      const why = rulesLocked ? 'Someone else has placed an order' : 'Trading has ended';
      return refuse(
        'rules_locked',
        `${why}, so the wording is fixed. Add a clarification instead.`,
      );
    }
    return transitions.amend(market, wording, { ...by, reason });
  });
}

function endDateRefusal(
  market: MarketDraft,
  { endsAt }: Amendment,
  now: Time,
): Refusal | undefined {
  if (endsAt === undefined || endsAt === market.row.endsAt) return undefined;
  if (endsAt <= now) return refuseField('endDate', 'The end date must be in the future.');
  // Part of the score may be known. The feed itself reopens a game that was only put off.
  if (isGame(market.row) && !market.isTrading()) {
    return refuse('market_closed', "A game's market cannot be reopened, as play may have begun.");
  }
  return undefined;
}

export function amendAsOperator(
  operatorId: string,
  { marketId, endDate, reason, ...wording }: AmendmentRequest & { reason: string },
): ExchangeCommand<null> {
  const amendment = { ...wording, endsAt: endDate?.getTime() };
  const by = { role: 'operator', authorId: operatorId, reason } as const;
  const command = marketCommand(
    'amend_market',
    marketId,
    (market, { now }) =>
      endDateRefusal(market, amendment, now) ?? transitions.amend(market, amendment, by),
  );
  return asOperator(operatorId, { action: 'amend_market', target: marketId, reason }, command);
}

export function clarify(userId: string, marketId: string, text: string): ExchangeCommand<null> {
  return asCreator('clarify_market', userId, marketId, (market, by) =>
    transitions.clarify(market, text, by),
  );
}

export function removeClarification(
  operatorId: string,
  { marketId, createdAt, reason }: z.output<typeof endpoints.removeClarification.input>,
): ExchangeCommand<null> {
  const action = 'remove_clarification';
  const by = { role: 'operator', authorId: operatorId, reason } as const;
  const command = marketCommand(action, marketId, (market) =>
    transitions.removeClarification(market, createdAt.getTime(), by),
  );
  return asOperator(operatorId, { action, target: marketId, reason }, command);
}
