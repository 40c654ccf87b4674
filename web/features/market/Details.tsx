import { Badge, Grid, Heading, Stack, Tabs, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { resolverOf } from '#shared/markets/resolvers';
import type { MarketView } from '#shared/views';
import { useCommentCount } from '../../data/queries/comments.ts';
import { Fact, Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { describeFeeRate } from '../../ui/market/feeText.ts';
import { formatCount, formatDate, formatDateTime, formatDollars } from '../../ui/text/format.ts';
import { Linked } from '../../ui/text/Linked.tsx';
import { UserText } from '../../ui/text/UserText.tsx';
import { Comments, TrustButton } from '../community/index.ts';
import { AmendButton, NewOutcomeButton } from '../create/index.ts';
import {
  Changes,
  CreatorRecord,
  EarlierResults,
  ResolutionRules,
  RulingButton,
} from '../resolution/index.ts';
import { Clarifications } from './Clarifications.tsx';
import { VoidPayouts } from './VoidPayouts.tsx';

function Rules({ market }: { market: MarketView }): ReactNode {
  const other = market.outcomes.find((outcome) => outcome.other);
  return (
    <Stack gap="4" fontSize="sm">
      {market.rules && (
        <UserText>
          <Linked text={market.rules} />
        </UserText>
      )}
      <Clarifications market={market} />
      {other && (
        <Text textStyle="prose" color="fg.muted">
          A new outcome can be split from {other.name}. Its holders then get shares of both, so
          nobody&apos;s payout changes.
        </Text>
      )}
      <ResolutionRules market={market} />
      <Grid as="dl" gridTemplateColumns={{ sm: '1fr 1fr' }} gap="3">
        <Figure label="End Date">{formatDateTime(market.endDate)}</Figure>
        <Figure label="Resolver">
          Hunch Oracle: the {resolverOf(market).name}, overseen by an operator
        </Figure>
      </Grid>
      <VoidPayouts market={market} />
      <Changes market={market} />
      <EarlierResults market={market} />
    </Stack>
  );
}

export function Details({ market }: { market: MarketView }): ReactNode {
  const count = useCommentCount(market.id).data;
  return (
    <Panel as="section" aria-label="Details" pt="1">
      {/* A panel stays once shown, so that a half-written comment does. */}
      <Tabs.Root defaultValue="about" lazyMount>
        <Tabs.List>
          <Tabs.Trigger value="about">About</Tabs.Trigger>
          <Tabs.Trigger value="rules">Rules</Tabs.Trigger>
          <Tabs.Trigger value="comments">
            Comments{count !== undefined && ` (${formatCount(count)})`}
          </Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="about">
          <Heading size="md" mb="2">
            {market.title}
          </Heading>
          <UserText fontSize="sm" color="fg.muted">
            <Linked text={market.description || 'The creator gave no description.'} />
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
  const { isPerson } = resolverOf(market);
  return (
    <Panel as="section" aria-label="Market Info" title="Market Info">
      <Stack as="dl" gap="2" textStyle="sm">
        <Fact label="End date">{formatDate(market.endDate)}</Fact>
        <Fact label="Category">{market.category.name}</Fact>
        <Fact label="Volume">{formatDollars(market.volume)}</Fact>
        <Fact label="Liquidity">{formatDollars(market.liquidity)}</Fact>
        <Fact label="Fee">{describeFeeRate(market.feeRate)}</Fact>
        <Fact label="Opened">{formatDate(market.createdAt)}</Fact>
        <Fact label="Creator" fontVariantNumeric="normal">
          {market.creator.handle} {market.creator.demo && <Badge size="sm">Demo</Badge>}
        </Fact>
      </Stack>
      {isPerson && <CreatorRecord handle={market.creator.handle} mt="1" justify="end" />}
      <RulingButton market={market} w="full" mt="4" />
      <AmendButton market={market} w="full" mt="2" />
      <NewOutcomeButton market={market} w="full" mt="2" />
      {isPerson && <TrustButton handle={market.creator.handle} size="md" w="full" mt="2" />}
    </Panel>
  );
}
