import {
  ALREADY_RESOLVED,
  isSameResult,
  marketCommand,
  transitions,
  type ExchangeCommand,
  type MarketRow,
  type ProposalTerms,
  type Ruling,
} from '../../exchange/index.ts';
import { rowKey } from '../../ledger/index.ts';
import { refuse } from '../../shared/errors.ts';
import { asOperator, controls } from '../controls/index.ts';

function payingOut(command: ExchangeCommand<null>): ExchangeCommand<null> {
  return { ...command, needs: { ...command.needs, holders: 'everyone' } };
}

export function tendMarket({
  _id,
  status,
}: Pick<MarketRow, '_id' | 'status'>): ExchangeCommand<null> {
  const command = marketCommand('tend_market', _id, (market) => {
    transitions.countWindow(market);
    transitions.doDueWork(market);
    return undefined;
  });
  return status === 'proposed' || status === 'resolved' ? payingOut(command) : command;
}

/** A creator proposes once. Only an operator's rejection lets them propose something else. */
export function proposeAsCreator(
  marketId: string,
  creatorId: string,
  terms: ProposalTerms,
): ExchangeCommand<null> {
  const command = marketCommand('propose_result', marketId, (market, draft) => {
    if (draft.get(controls, creatorId)?.stopped) {
      return refuse('account_suspended', 'This account is suspended, so an operator will decide.');
    }
    const { status, proposal } = market.row;
    if (status !== 'resolved' && proposal && !isSameResult(proposal, terms.ruling)) {
      return refuse('already_proposed', 'Another result is already proposed.');
    }
    return transitions.propose(market, terms);
  });
  return { ...command, needs: { ...command.needs, rows: [rowKey(controls, creatorId)] } };
}

/** Final at once, whatever was proposed. The same result again changes nothing. */
export function decideResult(
  marketId: string,
  operatorId: string,
  ruling: Ruling,
): ExchangeCommand<null> {
  const command = marketCommand('resolve_market', marketId, (market) => {
    const payouts = market.payouts();
    if (payouts && isSameResult({ payouts }, ruling)) return undefined;
    return transitions.resolve(market, ruling, operatorId);
  });
  const action = { action: 'resolve_market', target: marketId, reason: ruling.evidence };
  return asOperator(operatorId, action, payingOut(command));
}

export function rejectProposal(
  marketId: string,
  operatorId: string,
  reason: string,
): ExchangeCommand<null> {
  const command = marketCommand('reject_proposal', marketId, (market) => {
    const { status, proposal, endsAt } = market.row;
    if (status === 'resolved') return ALREADY_RESOLVED;
    if (!proposal) return refuse('not_proposed', 'This market has no proposal to reject.');
    return transitions.moveEndDate(market, endsAt);
  });
  return asOperator(operatorId, { action: 'reject_proposal', target: marketId, reason }, command);
}
