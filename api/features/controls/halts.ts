import { marketCommand, transitions, type ExchangeCommand } from '../../exchange/index.ts';
import { refuse } from '../../shared/errors.ts';
import { asOperator } from './operator-log.ts';
import { EVERYONE } from './tables.ts';
import { setStopped } from './trading-controls.ts';

export function setTradingHalted(
  operatorId: string,
  reason: string,
  halted: boolean,
): ExchangeCommand<null> {
  const action = halted ? 'halt_trading' : 'resume_trading';
  return asOperator(operatorId, { action, target: null, reason }, setStopped(EVERYONE, halted));
}

export function setMarketHalted(
  operatorId: string,
  { marketId, reason }: { marketId: string; reason: string },
  halted: boolean,
): ExchangeCommand<null> {
  const action = halted ? 'halt_market' : 'resume_market';
  const command = marketCommand(action, marketId, (market) => {
    if (market.row.status === 'resolved') {
      return refuse('already_resolved', 'This market is already resolved.');
    }
    transitions.setHalted(market, halted);
    return undefined;
  });
  return asOperator(operatorId, { action, target: marketId, reason }, command);
}
