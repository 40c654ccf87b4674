import {
  creatorOf,
  marketCommand,
  transitions,
  type ExchangeCommand,
  type Wording,
} from '../../exchange/index.ts';
import { refuse } from '../../shared/errors.ts';

const NOT_THE_CREATOR = refuse('forbidden', "Only a market's creator can change its wording.");

export function amend(
  userId: string,
  marketId: string,
  wording: Partial<Wording>,
): ExchangeCommand<null> {
  return marketCommand('amend_market', marketId, (market) =>
    creatorOf(market.row) === userId ? transitions.amend(market, wording) : NOT_THE_CREATOR,
  );
}

export function clarify(userId: string, marketId: string, text: string): ExchangeCommand<null> {
  return marketCommand('clarify_market', marketId, (market) =>
    creatorOf(market.row) === userId ? transitions.clarify(market, text) : NOT_THE_CREATOR,
  );
}
