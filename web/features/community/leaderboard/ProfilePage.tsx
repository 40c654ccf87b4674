import { Badge, Box, Flex, Grid, Heading, Skeleton, Span, Stack, Text } from '@chakra-ui/react';
import { History, UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { withRetired, type Category } from '#shared/markets/categories';
import { PERIODS } from '#shared/markets/leaderboard';
import { abs, fromDecimal, max } from '#shared/money';
import type { ProfileView } from '#shared/views';
import { hasStatus } from '../../../data/api/client.ts';
import { useCategories } from '../../../data/queries/categories.ts';
import { useData } from '../../../data/cache/useData.ts';
import { profileQuery } from '../../../data/queries/leaderboard.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Change } from '../../../ui/market/Change.tsx';
import { OutcomeBadge } from '../../../ui/market/OutcomeBadge.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { formatCompactDollars, formatDate, formatDollars } from '../../../ui/text/format.ts';
import { CreatorRecord } from '../../resolution/index.ts';
import { Emblem } from './Emblem.tsx';
import { PERIOD_NAMES } from './periods.ts';

const MONTH = new Intl.DateTimeFormat('en-US', { month: 'long', year: 'numeric', timeZone: 'UTC' });

function Periods({ periods }: Pick<ProfileView, 'periods'>): ReactNode {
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

function Categories({ categories }: Pick<ProfileView, 'categories'>): ReactNode {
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

function Results({ results }: Pick<ProfileView, 'results'>): ReactNode {
  return (
    <Panel title="Latest results">
      {results.length === 0 ? (
        <EmptyState
          icon={History}
          title="No results yet"
          description="A position shows here once it is sold or paid. Open positions are private."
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

function Profile({ profile }: { profile: ProfileView }): ReactNode {
  const { handle, periods, categories } = profile;
  return (
    <Page title={`@${handle}`} maxW="5xl" spaceY="4">
      <Flex align="center" gap="4" pb="1">
        <Emblem handle={handle} boxSize={{ base: '14', md: '20' }} />
        <Box flex="1" minW="0">
          <Flex wrap="wrap" align="center" columnGap="2">
            <Heading as="h1" size={{ base: 'xl', md: '3xl' }} overflowWrap="anywhere">
              @{handle}
            </Heading>
            {profile.demo && <Badge>Demo account</Badge>}
          </Flex>
          <Text textStyle="sm" color="fg.muted">
            Joined {MONTH.format(new Date(profile.joinedAt))} ·{' '}
            {formatCompactDollars(periods.all.volume)} traded
          </Text>
          <CreatorRecord handle={handle} hidesEmpty mt="1" textStyle="sm" />
        </Box>
        <LinkButton to="/leaderboard" variant="outline" hideBelow="md">
          Leaderboard
        </LinkButton>
      </Flex>
      <Periods periods={periods} />
      <Grid
        templateColumns={{
          base: 'minmax(0, 1fr)',
          md: categories.length > 0 ? 'repeat(3, minmax(0, 1fr))' : undefined,
        }}
        alignItems="start"
        gap="4"
      >
        <Box gridColumn={{ md: categories.length > 0 ? 'span 2' : undefined }}>
          <Results results={profile.results} />
        </Box>
        {categories.length > 0 && <Categories categories={categories} />}
      </Grid>
    </Page>
  );
}

export function ProfilePage(): ReactNode {
  const {
    data: profile,
    error,
    refetch,
  } = useData(profileQuery, { handle: useParams().handle ?? '' });
  // Before the data, since a profile that was seen earlier may have been withdrawn.
  if (hasStatus(error, 400, 404)) {
    return (
      <Page title="Profile not found">
        <EmptyState
          icon={UserX}
          title="Profile not found"
          titleAs="h1"
          description="Nobody has this handle, or its owner keeps their profile private."
        >
          <LinkButton to="/leaderboard">See the leaderboard</LinkButton>
        </EmptyState>
      </Page>
    );
  }
  if (profile) return <Profile profile={profile} />;
  return (
    <Page title="Profile" maxW="5xl">
      {error ? (
        <LoadFailed
          title="Unable to load this profile"
          titleAs="h1"
          error={error}
          onRetry={refetch}
        />
      ) : (
        <Stack role="status" aria-label="Loading the profile" gap="4">
          <Skeleton h="20" w="72" />
          <Skeleton h="20" borderRadius="panel" />
          <Skeleton h="72" borderRadius="panel" />
        </Stack>
      )}
    </Page>
  );
}
