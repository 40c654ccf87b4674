import { Grid, Heading, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { resolverOf } from '#shared/markets/resolvers';
import type { MarketView } from '#shared/views';
import { useCommentCount } from '../../data/queries/comments.ts';
import { Figure } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { Tabs } from '../../ui/layout/Tabs.tsx';
import { formatCount, formatDateTime } from '../../ui/text/format.ts';
import { Linked } from '../../ui/text/Linked.tsx';
import { UserText } from '../../ui/text/UserText.tsx';
import { venueName } from '../../venue/look.ts';
import { TagLinks } from '../catalogue/index.ts';
import { Comments } from '../community/index.ts';
import { Changes, EarlierResults, ResolutionRules } from '../resolution/index.ts';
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
          {venueName()} Oracle: the {resolverOf(market).name}, overseen by an operator
        </Figure>
      </Grid>
      <VoidPayouts market={market} />
      <Changes market={market} />
      <EarlierResults market={market} />
    </Stack>
  );
}

function About({ market }: { market: MarketView }): ReactNode {
  return (
    <>
      <Heading size="md" mb="2">
        {market.title}
      </Heading>
      <UserText fontSize="sm" color="fg.muted">
        <Linked text={market.description || 'The creator gave no description.'} />
      </UserText>
      <TagLinks tags={market.tags} mt="4" />
    </>
  );
}

export function Details({ market }: { market: MarketView }): ReactNode {
  const count = useCommentCount(market.id).data;
  const [tab, setTab] = useState('about');
  const tabs = [
    { value: 'about', label: 'About', content: <About market={market} /> },
    { value: 'rules', label: 'Rules', content: <Rules market={market} /> },
    {
      value: 'comments',
      label: count === undefined ? 'Comments' : `Comments (${formatCount(count)})`,
      content: <Comments market={market} />,
      isKept: true,
    },
  ];
  return (
    <Panel as="section" aria-label="Details" pt="1">
      <Tabs label="Details" tabs={tabs} value={tab} onChange={setTab} />
    </Panel>
  );
}
