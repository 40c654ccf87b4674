import { Button, Flex, Heading, Skeleton, Stack, Tabs } from '@chakra-ui/react';
import { ArrowDownToLine, ArrowUpFromLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { openDialog } from '../../data/dialogs.ts';
import { usePortfolio, usePositions } from '../../data/queries/portfolio.ts';
import { LinkButton } from '../../ui/buttons/LinkButton.tsx';
import { LoadFailed } from '../../ui/feedback/LoadFailed.tsx';
import { Page } from '../../ui/layout/Page.tsx';
import { HeldWithdrawals, WithdrawOnlyNotice } from '../funding/index.ts';
import { Export } from './Export.tsx';
import { History } from './History.tsx';
import { Orders } from './Orders.tsx';
import { Pools } from './Pools.tsx';
import { Positions } from './Positions.tsx';
import { Summary } from './Summary.tsx';
import { Transactions } from './Transactions.tsx';

function Holdings(): ReactNode {
  return (
    <>
      <Positions />
      <Pools />
    </>
  );
}

const TABS = [
  { value: 'positions', label: 'Positions', Content: Holdings },
  { value: 'orders', label: 'Open Orders', Content: Orders },
  { value: 'history', label: 'History', Content: History },
  { value: 'transactions', label: 'Transactions', Content: Transactions },
];

function Lists(): ReactNode {
  const [link, setLink] = useSearchParams();
  const tab = TABS.find(({ value }) => value === link.get('tab'))?.value ?? 'positions';
  return (
    <Tabs.Root
      value={tab}
      lazyMount
      unmountOnExit
      onValueChange={({ value }) =>
        setLink(value === 'positions' ? {} : { tab: value }, { replace: true })
      }
    >
      <Tabs.List
        gap={{ base: '2', sm: '6' }}
        justifyContent={{ base: 'space-between', sm: 'start' }}
      >
        {TABS.map(({ value, label }) => (
          <Tabs.Trigger key={value} value={value} fontSize="min({fontSizes.sm}, 3.8vw)">
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {TABS.map(({ value, Content }) => (
        <Tabs.Content key={value} value={value} minH="80">
          <Content />
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}

export function PortfolioPage(): ReactNode {
  const { data: portfolio, isError, refetch } = usePortfolio();
  // Live updates refresh the summary only for markets that they know to be held.
  usePositions({ status: 'active' });

  if (!portfolio && isError) {
    return (
      <Page title="Portfolio not found">
        <LoadFailed
          title="Portfolio not found"
          titleAs="h1"
          description="Unable to load your portfolio data."
          onRetry={refetch}
        >
          <LinkButton to="/">Back to Markets</LinkButton>
        </LoadFailed>
      </Page>
    );
  }
  return (
    <Page title="Your Portfolio">
      <Stack gap={{ base: '4', md: '6' }}>
        <Flex wrap="wrap" align="center" justify="space-between" gap="3">
          <Heading as="h1" size={{ base: '2xl', md: '3xl' }}>
            Your Portfolio
          </Heading>
          <Export ms="auto" />
          <Flex gap="2" w={{ base: 'full', sm: 'auto' }}>
            <Button flex="1 0 auto" onClick={() => openDialog({ kind: 'deposit' })}>
              <ArrowDownToLine /> Deposit
            </Button>
            <Button
              flex="1 0 auto"
              variant="outline"
              onClick={() => openDialog({ kind: 'withdraw' })}
            >
              <ArrowUpFromLine /> Withdraw
            </Button>
          </Flex>
        </Flex>
        {portfolio ? (
          <Summary portfolio={portfolio} />
        ) : (
          <Skeleton
            role="status"
            aria-label="Loading your portfolio"
            h={{ base: 'md', md: '72' }}
            borderRadius="panel"
          />
        )}
        <WithdrawOnlyNotice />
        <HeldWithdrawals />
        <Lists />
      </Stack>
    </Page>
  );
}
