import { Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useData } from '../../data/cache/useData.ts';
import { breakerQuery, useArmBreaker } from '../../data/queries/orders.ts';
import { describeFailure } from '../../ui/feedback/explainError.ts';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { formatDollars } from '../../ui/text/format.ts';

/** A program sets the breaker. Its owner can still arm it again from here. */
export function TrippedBreaker(): ReactNode {
  const { status, amount, seconds, filled = '0' } = useData(breakerQuery).data ?? {};
  const { mutate, isPending } = useArmBreaker();
  if (status !== 'tripped' || !amount || !seconds) return null;

  const arm = (): void =>
    mutate(
      { amount, seconds },
      {
        onError: (error) => toast.error(describeFailure('Unable to arm it', error)),
      },
    );
  return (
    <Notice
      status="warning"
      mb="4"
      title="Your breaker has tripped"
      action={
        <Button size="sm" variant="outline" loading={isPending} onClick={arm}>
          Arm again
        </Button>
      }
    >
      Your orders filled for {formatDollars(filled)}, and its limit is {formatDollars(amount)} in{' '}
      {seconds} s. No new order can rest until you arm it again.
    </Notice>
  );
}
