import { Box } from '@chakra-ui/react';
import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useIsTrading } from '../../data/queries/pause.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { Tabs } from '../../ui/layout/Tabs.tsx';
import type { Ticket } from '../trade/index.ts';
import { OrderBook } from './OrderBook.tsx';
import { Trades } from './Trades.tsx';

function ClosedBook({ hasEnded }: { hasEnded: boolean }): ReactNode {
  return (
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
  );
}

export function Activity({ ticket }: { ticket: Ticket }): ReactNode {
  const { market } = ticket;
  const isTrading = useIsTrading(market);
  const [tab, setTab] = useState(isTrading ? 'book' : 'trades');
  const book = isTrading ? (
    <OrderBook ticket={ticket} />
  ) : (
    <ClosedBook hasEnded={market.status !== 'active'} />
  );
  const trades = (
    <Box mt="-2">
      <Trades market={market} />
    </Box>
  );
  const tabs = [
    { value: 'book', label: 'Order Book', content: book },
    { value: 'trades', label: 'Trades', content: trades },
  ];
  return (
    <Panel as="section" aria-label="Activity" pt="1">
      <Tabs label="Activity" tabs={tabs} value={tab} onChange={setTab} />
    </Panel>
  );
}
