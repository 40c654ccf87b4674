import {
  ALREADY_RESOLVED,
  creatorOf,
  transitions,
  type ExchangeCommand,
} from '../../exchange/index.ts';
import { rowKey } from '../../ledger/index.ts';
import { derivedId } from '../../platform/ids.ts';
import { refuse } from '../../shared/errors.ts';
import { withEveryHolder } from './commands.ts';
import { acceptances, type AcceptanceRow } from './tables.ts';

export const acceptanceId = (proposalId: string, accountId: string): string =>
  derivedId('acceptance', proposalId, accountId);

/** Names the proposal that the holder saw, so it never falls on another. A repeat adds nothing. */
export function acceptProposal(
  row: Omit<AcceptanceRow, '_id' | 'createdAt'>,
): ExchangeCommand<null> {
  const { marketId, proposalId, accountId } = row;
  const _id = acceptanceId(proposalId, accountId);
  return withEveryHolder(
    'accept_result',
    marketId,
    (market, draft) => {
      if (draft.get(acceptances, _id)?.marketId === marketId) return undefined;
      const { status, proposal } = market.row;
      if (status === 'resolved') return ALREADY_RESOLVED;
      if (proposal?.id !== proposalId) {
        return refuse('not_proposed', 'This proposal no longer stands. Read the market again.');
      }
      if (!proposal.losses) {
        return refuse('not_proposed', "Only a creator's proposal needs accepting.");
      }
      if (accountId === creatorOf(market.row) || !market.stakeOf(accountId)) {
        return refuse(
          'forbidden',
          "Only a market's other holders can accept its creator's result.",
        );
      }
      draft.insert(acceptances, { _id, ...row, createdAt: draft.now });
      transitions.accept(market, accountId);
      return undefined;
    },
    [rowKey(acceptances, _id)],
  );
}
