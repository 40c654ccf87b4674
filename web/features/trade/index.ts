export { useAmendSheet } from './amend/useAmendSheet.tsx';
export { CancelOrderButton } from './CancelOrderButton.tsx';
export { OutcomePicker } from './form/OutcomePicker.tsx';
export { BetDialog, SellDialog } from './lazy.tsx';
export {
  asLimitCents,
  choiceOf,
  choicesFor,
  isSameContract,
  listedOutcomes,
  outcomeOf,
} from './order/draft.ts';
export { describeOrder } from './order/result.ts';
export { allSharesText, sharesText } from './order/terms.ts';
export { FreeCash } from './redeem/FreeCash.tsx';
export { CancelStopButton, StopButton } from './stops/buttons.tsx';
export { StopLine, StopName } from './stops/StopLine.tsx';
export { useStopSheet } from './stops/useStopSheet.tsx';
export { TradeBar, TradePanel } from './TradePanel.tsx';
export { useTicket, type Ticket } from './useTicket.ts';
