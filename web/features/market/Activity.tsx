import { Tabs } from '@chakra-ui/react';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsTrading } from '../../data/queries/pause.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import type { Ticket } from '../trade/index.ts';
import { OrderBook } from './OrderBook.tsx';
import { Trades } from './Trades.tsx';

export function Activity({ ticket }: { ticket: Ticket }): ReactNode {
  const isTrading = useIsTrading(ticket.market);
  const hasEnded = ticket.market.status !== 'active';
  return (
    <Panel as="section" aria-label="Activity" pt="1">
      <Tabs.Root defaultValue={isTrading ? 'book' : 'trades'} lazyMount unmountOnExit>
        <Tabs.List>
          <Tabs.Trigger value="book">Order Book</Tabs.Trigger>
          <Tabs.Trigger value="trades">Trades</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="book">
          {isTrading ? (
            <OrderBook ticket={ticket} />
          ) : (
            <EmptyState
              icon={Lock}
              title="The order book is closed"
              description={
                hasEnded
                  ? 'Open orders were cancelled when trading ended.'
                  : 'Open orders keep their place until trading resumes.'
              }
              py="8"
            />
          )}
        </Tabs.Content>
        <Tabs.Content value="trades" pt="2">
          <Trades market={ticket.market} />
        </Tabs.Content>
      </Tabs.Root>
    </Panel>
  );
}
