import { Badge, Box, Flex, Grid, Span, Stack } from '@chakra-ui/react';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { withRetired, type Category } from '#shared/markets/categories';
import { PERIODS } from '#shared/markets/leaderboard';
import { abs, fromDecimal, max } from '#shared/money';
import type { ProfileView } from '#shared/views';
import { useCategories } from '../../../data/queries/categories.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Change } from '../../../ui/market/Change.tsx';
import { OutcomeBadge } from '../../../ui/market/OutcomeBadge.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { formatDate, formatDollars } from '../../../ui/text/format.ts';
import { PERIOD_NAMES } from '../leaderboard/periods.ts';

export function Periods({ periods }: Pick<ProfileView, 'periods'>): ReactNode {
  return (
    <Grid as="dl" templateColumns={{ sm: 'repeat(3, 1fr)' }} gap={{ base: '2', md: '4' }}>
      {PERIODS.toReversed().map((period) => {
        const { rank, profit } = periods[period];
        return (
          <Panel key={period} py={{ base: '3', md: '4' }}>
            <Box as="dt" textStyle="label">
              Profit, {PERIOD_NAMES[period].toLowerCase()}
            </Box>
            <Flex as="dd" wrap="wrap" align="center" justify="space-between" columnGap="2">
              <Change value={profit} textStyle="2xl" fontWeight="semibold" />
              {rank !== null && (
                <Badge colorPalette="brand">Rank #{rank.toLocaleString('en-US')}</Badge>
              )}
            </Flex>
          </Panel>
        );
      })}
    </Grid>
  );
}

export function Categories({ categories }: Pick<ProfileView, 'categories'>): ReactNode {
  const known = withRetired(useCategories());
  const named = (slug: string): Category | undefined => known.find((each) => each.slug === slug);
  const largest = categories.map(({ profit }) => abs(fromDecimal(profit))).reduce(max, 1n);
  return (
    <Panel title="By category">
      <Stack as="ul" gap="3.5" textStyle="sm">
        {categories.map(({ slug, profit }) => (
          <li key={slug}>
            <Flex justify="space-between" gap="3" mb="1.5">
              <span>
                <span aria-hidden>{named(slug)?.emoji}</span> {named(slug)?.name}
              </span>
              <Change value={profit} />
            </Flex>
            <Box h="1.5" borderRadius="full" bg="bg.muted">
              <Box
                h="full"
                borderRadius="full"
                bg={profit.startsWith('-') ? 'no.solid' : 'yes.solid'}
                style={{ width: `${(abs(fromDecimal(profit)) * 100n) / largest}%` }}
              />
            </Box>
          </li>
        ))}
      </Stack>
    </Panel>
  );
}

export function Results({ results }: Pick<ProfileView, 'results'>): ReactNode {
  return (
    <Panel title="Latest results">
      {results.length === 0 ? (
        <EmptyState
          icon={History}
          title="No results yet"
          description="A position shows here once it is sold or paid."
          py="6"
        />
      ) : (
        <Box as="ul" textStyle="sm">
          {results.map(({ id, market, outcome, position, cost, profit, settledAt }) => (
            <Flex
              as="li"
              key={id}
              justify="space-between"
              gap="4"
              py="3"
              borderTopWidth="1px"
              _last={{ pb: '0' }}
            >
              <Box minW="0">
                <AppLink
                  to={marketPath(market)}
                  lineClamp={2}
                  fontWeight="medium"
                  textStyle="proportional"
                  overflowWrap="anywhere"
                >
                  {market.title}
                </AppLink>
                <Flex align="center" gap="2" mt="1.5">
                  <OutcomeBadge
                    size="sm"
                    outcome={outcome}
                    position={position}
                    outcomeCount={market.outcomeCount}
                  />
                  <Span textStyle="label" flexShrink="0">
                    {formatDate(settledAt)}
                  </Span>
                </Flex>
              </Box>
              <Flex direction="column" align="end" gap="1.5" flexShrink="0">
                <Change value={profit} fontWeight="semibold" />
                <Span textStyle="label">on {formatDollars(cost)}</Span>
              </Flex>
            </Flex>
          ))}
        </Box>
      )}
    </Panel>
  );
}
