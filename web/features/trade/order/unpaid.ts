import type { Micros } from '#shared/money';
import type { BetDialog, UnpaidOrder } from '../../../data/dialogs.ts';
import { formatShortDollars } from '../../../ui/text/format.ts';
import { linkTo, type Draft } from './draft.ts';

interface Buy {
  marketId: string;
  draft: Draft;
  label: string;
  dollars: Micros;
  isInDialog: boolean;
}

export function betDialogFor(marketId: string, { outcomeId, position, amount }: Draft): BetDialog {
  return { kind: 'bet', marketId, outcomeId, position, amount };
}

/** What it takes to come back to a buy, after signing up or paying in. */
export function unpaidOrder({ marketId, draft, label, dollars, isInDialog }: Buy): UnpaidOrder {
  const what = draft.kind === 'limit' ? 'limit order' : 'bet';
  return {
    summary: `your ${formatShortDollars(dollars)} ${what} on ${label}`,
    path: linkTo(marketId, draft),
    dialog: isInDialog ? betDialogFor(marketId, draft) : undefined,
  };
}
