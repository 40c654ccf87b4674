export { CancelOrderButton } from './CancelOrderButton.tsx';
export { asLimitCents, choicesFor, isSameStake, listedOutcomes, outcomeOf } from './draft.ts';
export { SellDialog } from './lazy.tsx';
export { StakePicker } from './StakePicker.tsx';
export { allSharesText, sharesText } from './terms.ts';
export { TradeBar, TradePanel } from './TradePanel.tsx';
export { useTicket, type Ticket } from './useTicket.ts';
