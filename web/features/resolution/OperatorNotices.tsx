import { Alert } from '@chakra-ui/react';
import { CirclePause, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useIsPaused } from '../../data/pause.ts';

function Notice(props: { icon: ReactNode; title: string; children: ReactNode }): ReactNode {
  return (
    <Alert.Root role="status" status="warning" p="4" borderRadius="panel">
      <Alert.Indicator>{props.icon}</Alert.Indicator>
      <Alert.Content>
        <Alert.Title>{props.title}</Alert.Title>
        <Alert.Description>{props.children}</Alert.Description>
      </Alert.Content>
    </Alert.Root>
  );
}

/** What an operator has done to a market, short of deciding it. */
export function OperatorNotices({ market }: { market: MarketView }): ReactNode {
  const isPaused = useIsPaused(market) && market.status === 'active';
  return (
    <>
      {isPaused && (
        <Notice icon={<CirclePause />} title="Trading is paused">
          An operator has paused {market.halted ? 'this market' : 'every market'}. You keep your
          shares, and can still cancel your open orders.
        </Notice>
      )}
      {market.hidden && (
        <Notice icon={<EyeOff />} title="This market is hidden">
          An operator has taken it out of lists and search. Its shares are still paid by its result.
        </Notice>
      )}
    </>
  );
}
