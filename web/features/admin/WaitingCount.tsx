import { Badge, type BadgeProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { countWaiting } from '#shared/operator-queues';
import { useData } from '../../data/cache/useData.ts';
import { workloadQuery } from '../../data/queries/operator.ts';

/** How many things wait for an operator, in one tab of the console or in all. Nothing for none. */
export function WaitingCount({ tab, ...badge }: BadgeProps & { tab?: string }): ReactNode {
  const workload = useData(workloadQuery).data;
  const count = workload ? countWaiting(workload, tab) : 0;
  if (count === 0) return null;
  return (
    <Badge size="sm" colorPalette="warning" borderRadius="full" {...badge}>
      {count.toLocaleString('en-US')}
    </Badge>
  );
}
