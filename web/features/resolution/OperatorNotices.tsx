import { Alert } from '@chakra-ui/react';
import { CirclePause, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';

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

/** What an operator has done to a market, short of deciding it. The top bar tells of a pause of all. */
export function OperatorNotices({ market }: { market: MarketView }): ReactNode {
  const isPaused = market.halted && market.status === 'active';
  return (
    <>
      {isPaused && (
        <Notice icon={<CirclePause />} title="Trading is paused">
          An operator has paused this market. You keep your shares, and can still cancel your open
          orders.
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
