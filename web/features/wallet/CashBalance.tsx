import { Skeleton } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { usePortfolio } from '../../data/queries/portfolio.ts';
import { formatBalance } from '../../ui/text/format.ts';

/** The trader's cash at Hunch, as text. */
export function CashBalance(): ReactNode {
  const { data, isLoading } = usePortfolio();
  if (isLoading) return <Skeleton as="span" display="inline-block" w="6ch" h="0.8em" />;
  return data ? formatBalance(data.cash) : 'Unknown';
}
