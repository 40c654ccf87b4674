import { Grid, Stack, Text } from '@chakra-ui/react';
import { Target } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AccuracyView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { accuracyQuery } from '../../../data/queries/leaderboard.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Figure } from '../../../ui/layout/Facts.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { PageHeading } from '../../../ui/layout/PageHeading.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { venueName } from '../../../venue/look.ts';
import { CategoryFilter, useCategoryChoice } from '../CategoryFilter.tsx';
import { browsePath } from '../../../ui/paths.ts';
import { plural } from '../../../ui/text/plural.ts';
import { CalibrationPlot, CalibrationTable } from './Calibration.tsx';
import { ENOUGH_RESULTS } from './interval.ts';

const METHOD = {
  'Which price':
    "Each outcome's average price over the last 24 hours of trading. The very last price would flatter a market that was still open when its result became known.",
  'Which markets':
    'All on this site that resolved with one winner. Voids, ties, demo markets and markets that nobody traded are left out. With two outcomes only the first is plotted, since the second mirrors it.',
  'The Brier score':
    'The squared gap between price and result, averaged over the markets. 0 is perfect, 0.25 is what a coin toss scores on two outcomes, and 1 is certain and wrong.',
};

function Results(accuracy: AccuracyView): ReactNode {
  const { marketCount, brierScore, evenOddsScore, buckets } = accuracy;
  return (
    <>
      <Panel
        as="dl"
        display="grid"
        gridTemplateColumns="repeat(3, 1fr)"
        gap="3"
        textStyle={{ base: 'xl', md: '3xl' }}
      >
        <Figure label="Brier score">{brierScore?.toFixed(3)}</Figure>
        <Figure label="At even odds" color="fg.muted">
          {evenOddsScore?.toFixed(3)}
        </Figure>
        <Figure label="Markets">{marketCount.toLocaleString('en-US')}</Figure>
      </Panel>
      {marketCount < ENOUGH_RESULTS && (
        <Notice status="info" role="note">
          With only {plural(marketCount, 'market')}, these figures are mostly luck.
        </Notice>
      )}
      <Grid templateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) 22rem' }} gap="4">
        <Panel title="Price against result">
          <CalibrationPlot buckets={buckets} priceLabel="Price over the last day" />
        </Panel>
        <Panel title="By price">
          <CalibrationTable buckets={buckets} />
        </Panel>
      </Grid>
    </>
  );
}

export function AccuracyPage(): ReactNode {
  const [category] = useCategoryChoice();
  return (
    <Page title="Accuracy" maxW="5xl">
      <PageHeading
        title={`How accurate is ${venueName()}?`}
        lead="If the prices are right, outcomes priced at 70¢ come true 70% of the time. Lower Brier scores are better."
      />
      <CategoryFilter />
      <Stack gap="4" mt="3">
        <Loaded
          query={useData(accuracyQuery, { category })}
          what="the figures"
          rows={3}
          rowHeight="32"
        >
          {(accuracy) =>
            accuracy.marketCount > 0 ? (
              <Results {...accuracy} />
            ) : (
              <Panel>
                <EmptyState
                  icon={Target}
                  title="Nothing to score yet"
                  description={`No traded market ${category ? 'in this category ' : ''}has resolved with a winner, so ${venueName()} has no record to show.`}
                >
                  <LinkButton to={browsePath({ category, sort: 'ending' })}>
                    See what ends soon
                  </LinkButton>
                </EmptyState>
              </Panel>
            )
          }
        </Loaded>
        <Grid templateColumns={{ md: 'repeat(3, 1fr)' }} gap="4">
          {Object.entries(METHOD).map(([title, text]) => (
            <Panel key={title} title={title}>
              <Text mt="-1" fontSize="sm" textStyle="prose" color="fg.muted">
                {text}
              </Text>
            </Panel>
          ))}
        </Grid>
      </Stack>
    </Page>
  );
}
