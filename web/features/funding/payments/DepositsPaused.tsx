import type { ReactNode } from 'react';
import { DEPOSITS_PAUSED } from '#shared/custody/treasury';
import { Notice, Retry } from '../../../ui/feedback/Notice.tsx';

export function DepositsPaused({ onRetry }: { onRetry: () => unknown }): ReactNode {
  return (
    <Notice status="warning" title="Deposits are paused" action={<Retry onRetry={onRetry} />}>
      {DEPOSITS_PAUSED}
    </Notice>
  );
}
