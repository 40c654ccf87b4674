import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useIsTrading } from '../../data/pause.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Tab, TabList, TabPanel, Tabs } from '../../ui/Tabs.tsx';
import type { Ticket } from '../ticket/index.ts';
import { OrderBook } from './OrderBook.tsx';
import { Trades } from './Trades.tsx';

export function Activity({ ticket }: { ticket: Ticket }): ReactNode {
  const isTrading = useIsTrading(ticket.market);
  const hasEnded = ticket.market.status !== 'active';
  const [tab, setTab] = useState(isTrading ? 'book' : 'trades');
  return (
    <Panel as="section" aria-label="Activity" pt="1">
      <Tabs value={tab} onChange={setTab}>
        <TabList>
          <Tab value="book">Order Book</Tab>
          <Tab value="trades">Trades</Tab>
        </TabList>
        <TabPanel value="book">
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
        </TabPanel>
        <TabPanel value="trades" pt="2">
          <Trades market={ticket.market} />
        </TabPanel>
      </Tabs>
    </Panel>
  );
}
