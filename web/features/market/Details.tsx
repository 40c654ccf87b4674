import { Badge, Button, Grid, Heading, Stack, Tabs, Text } from '@chakra-ui/react';
import { Gavel } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useCommentCount } from '../../data/comments.ts';
import { useUser } from '../../data/session.ts';
import { Fact, Figure } from '../../ui/Facts.tsx';
import { formatDate, formatDateTime, formatDollars } from '../../ui/format.ts';
import { Panel } from '../../ui/Panel.tsx';
import { UserText } from '../../ui/UserText.tsx';
import { Comments } from '../comments/index.ts';
import { Payouts } from './Payouts.tsx';
import { ResolveDialog } from './ResolveDialog.tsx';

function Rules({ market }: { market: MarketView }): ReactNode {
  return (
    <Stack gap="4" fontSize="sm">
      {market.rules && <UserText>{market.rules}</UserText>}
      <Text textStyle="prose" color="fg.muted">
        Trading stops at the end date. An operator of Hunch then names the result and publishes the
        evidence, or does so earlier if the result is already known. Each winning share pays $1.00,
        and tied outcomes share it evenly.
      </Text>
      <Grid as="dl" gridTemplateColumns={{ sm: '1fr 1fr' }} gap="3">
        <Figure label="End Date">{formatDateTime(market.endDate)}</Figure>
        <Figure label="Resolver">Hunch Oracle (this site&apos;s operator)</Figure>
      </Grid>
      <Stack gap="2">
        <Text textStyle="prose" color="fg.muted">
          If the market is void, each share pays its outcome&apos;s opening price, whatever it cost.
          {market.outcomes.length > 2 && ' A No share pays the rest of the dollar.'}
        </Text>
        <Payouts market={market} field="openingProbability" />
      </Stack>
    </Stack>
  );
}

export function Details({ market }: { market: MarketView }): ReactNode {
  const count = useCommentCount(market.id).data;
  return (
    <Panel as="section" aria-label="Details" pt="1">
      <Tabs.Root defaultValue="about" lazyMount>
        <Tabs.List>
          <Tabs.Trigger value="about">About</Tabs.Trigger>
          <Tabs.Trigger value="rules">Rules</Tabs.Trigger>
          <Tabs.Trigger value="comments">
            Comments{count !== undefined && ` (${count.toLocaleString('en-US')})`}
          </Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="about">
          <Heading size="md" mb="2">
            {market.title}
          </Heading>
          <UserText fontSize="sm" color="fg.muted">
            {market.description || 'The creator gave no description.'}
          </UserText>
        </Tabs.Content>
        <Tabs.Content value="rules">
          <Rules market={market} />
        </Tabs.Content>
        <Tabs.Content value="comments">
          <Comments market={market} />
        </Tabs.Content>
      </Tabs.Root>
    </Panel>
  );
}

export function MarketInfo({ market }: { market: MarketView }): ReactNode {
  const mayResolve = useUser()?.role === 'operator' && market.status !== 'resolved';
  const [isResolving, setResolving] = useState(false);
  return (
    <Panel as="section" aria-label="Market Info" title="Market Info">
      <Stack as="dl" gap="2" textStyle="sm">
        <Fact label="End date">{formatDate(market.endDate)}</Fact>
        <Fact label="Category">{market.category.name}</Fact>
        <Fact label="Volume">{formatDollars(market.volume)}</Fact>
        <Fact label="Liquidity">{formatDollars(market.liquidity)}</Fact>
        <Fact label="Opened">{formatDate(market.createdAt)}</Fact>
        <Fact label="Creator" fontVariantNumeric="normal">
          {market.creator.handle} {market.creator.demo && <Badge size="sm">Demo</Badge>}
        </Fact>
      </Stack>
      {mayResolve && (
        <Button variant="outline" w="full" mt="4" onClick={() => setResolving(true)}>
          <Gavel /> Resolve market
        </Button>
      )}
      {isResolving && <ResolveDialog market={market} onClose={() => setResolving(false)} />}
    </Panel>
  );
}
