import type { ReactNode } from 'react';
import { fromDecimal, max, min } from '#shared/money';
import type { AccountView, HouseAccountView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { newRequestId } from '../../../data/api/requestId.ts';
import { useData } from '../../../data/cache/useData.ts';
import { houseQuery } from '../../../data/queries/house.ts';
import { formatBalance } from '../../../ui/text/format.ts';
import { ActionSheet } from '../sports/ActionSheet.tsx';

function roomIn({ cash, spending: { credits } }: HouseAccountView): string {
  if (credits.limit === null) return `The house has ${formatBalance(cash)}.`;
  const left = max(fromDecimal(credits.limit) - fromDecimal(credits.spentToday), 0n);
  return `The house's cash and the host's daily limit allow ${formatBalance(min(left, fromDecimal(cash)))} more today.`;
}

export function CreditSheet({
  account,
  onClose,
}: {
  account: AccountView;
  onClose: () => void;
}): ReactNode {
  const house = useData(houseQuery).data;
  const helper = house ? roomIn(house) : "It comes from the house's cash.";
  return (
    <ActionSheet
      title={`Credit @${account.handle}`}
      subject="It puts a mistake right, and cannot be taken back. Every operator is told. So is the trader, but not your reason."
      amounts={[{ name: 'amount', label: 'Amount', helper, initial: '' }]}
      submitLabel="Give the credit"
      doneTitle="Credit given"
      send={(typed) =>
        api.call('POST /api/operator/accounts/:accountId/credits', {
          id: newRequestId(),
          accountId: account.id,
          ...typed,
        })
      }
      onClose={onClose}
    />
  );
}
