import type { ReactNode } from 'react';
import { useData } from '../../../../data/cache/useData.ts';
import { ownLimitsQuery } from '../../../../data/queries/ownLimits.ts';
import { Loaded } from '../../../../ui/feedback/Loaded.tsx';
import { NeedsConnection } from '../../../../ui/feedback/NeedsConnection.tsx';
import { WithdrawOnlyNotice } from '../../../funding/index.ts';
import { Break } from './Break.tsx';
import { DepositLimits } from './DepositLimits.tsx';

export function Limits(): ReactNode {
  return (
    <Loaded query={useData(ownLimitsQuery)} what="your limits" rows={2} rowHeight="48">
      {(limits) => (
        <>
          <NeedsConnection action="Changing these" />
          <WithdrawOnlyNotice />
          <DepositLimits limits={limits.depositLimits} />
          <Break until={limits.excludedUntil} />
        </>
      )}
    </Loaded>
  );
}
