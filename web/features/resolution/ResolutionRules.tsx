import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Resolver } from '#shared/markets/resolvers';
import type { MarketView } from '#shared/views';
import { useSite } from '../../data/queries/site.ts';
import { formatDuration } from './durations.ts';

const PROCEDURES: Record<Resolver, (window: string) => string> = {
  feed: () =>
    'Trading stops at kick-off. The scores feed proposes the final score as the result, and holders can dispute it before it becomes final.',
  creator: (window) =>
    `Trading stops at the end date, or sooner if a result is proposed. The creator proposes the result with evidence, and holders have ${window} to dispute it. It becomes final by itself only if it comes after the end date and names the outcome that led over the last day.`,
};

/** How a market will be decided, for those who have yet to trade in it. */
export function ResolutionRules({ market }: { market: MarketView }): ReactNode {
  const seconds = useSite().data?.disputeSeconds;
  const window = seconds === undefined ? 'a set time' : formatDuration(seconds);
  return (
    <Text textStyle="prose" color="fg.muted">
      {PROCEDURES[market.resolver](window)} An operator rules on every other result and every
      dispute, and can decide the market at any time. Each winning share pays $1.00, and tied
      outcomes share it.
    </Text>
  );
}
