import {
  creatorOf,
  marketCommand,
  transitions,
  type ExchangeCommand,
  type ExchangeDraft,
  type MarketDraft,
  type MarketRow,
  type Ruling,
} from '../../exchange/index.ts';
import type { RowKey } from '../../ledger/index.ts';
import { refuse, type Refusal } from '../../shared/errors.ts';
import { resolverOf } from '../../shared/markets/resolvers.ts';
import { controls } from '../controls/index.ts';
import { isTrustedIn, trustRows } from './trust.ts';

/** A command that may pay a market out, or weigh what its holders would lose. */
export function withEveryHolder(
  kind: string,
  marketId: string,
  decide: (market: MarketDraft, draft: ExchangeDraft) => Refusal | undefined,
  rows: RowKey[] = [],
): ExchangeCommand<null> {
  const command = marketCommand(kind, marketId, decide);
  return { ...command, needs: { ...command.needs, holders: 'everyone', rows } };
}

/** A result is read before its command is decided, and an outcome may be added in between. */
export function outdated(market: MarketDraft, { payouts }: Ruling): Refusal | undefined {
  if (payouts.length === market.prices().length) return undefined;
  return refuse('market_changed', 'This market has just gained an outcome. Read it again.');
}

export function tendMarket(seen: MarketRow): ExchangeCommand<null> {
  const creatorId = creatorOf(seen);
  const command = marketCommand('tend_market', seen._id, (market, draft) => {
    transitions.countWindow(market);
    transitions.tendProposal(market, isTrustedIn(draft, creatorId));
    transitions.doDueWork(market);
    return undefined;
  });
  const holders = seen.status === 'active' || seen.status === 'closed' ? [] : 'everyone';
  return { ...command, needs: { ...command.needs, holders, rows: trustRows(creatorId) } };
}

export function proposeAsCreator(
  marketId: string,
  creatorId: string,
  ruling: Ruling,
  windowMs: number,
): ExchangeCommand<null> {
  return withEveryHolder(
    'propose_result',
    marketId,
    (market, draft) => {
      const { isPerson, name } = resolverOf(market.row);
      if (!isPerson) return refuse('forbidden', `The ${name} proposes this market's result.`);
      if (draft.get(controls, creatorId)?.stopped) {
        const message = 'This account is suspended, so an operator will decide.';
        return refuse('account_suspended', message);
      }
      const isTrusted = isTrustedIn(draft, creatorId);
      return (
        outdated(market, ruling) ?? transitions.propose(market, { ruling, windowMs, isTrusted })
      );
    },
    trustRows(creatorId),
  );
}
