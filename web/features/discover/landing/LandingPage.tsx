import { Box, Flex, Heading, Text } from '@chakra-ui/react';
import { ChevronRight, Flame } from 'lucide-react';
import type { ReactNode } from 'react';
import { yesNoPair } from '#shared/markets/outcomes';
import type { MarketView } from '#shared/views';
import { LANDING_MARKETS, useMarkets } from '../../../data/queries/markets.ts';
import { useSite } from '../../../data/queries/site.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { useIsPhone } from '../../../ui/hooks/useIsPhone.ts';
import { BelowFold } from '../../../ui/layout/BelowFold.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { browsePath } from '../../../ui/paths.ts';
import { venueName } from '../../../venue/look.ts';
import { MarketGrid, MarketGridSkeleton } from '../cards/MarketGrid.tsx';
import { Categories } from './Categories.tsx';
import type { Featured } from './FeaturedMarket.tsx';
import { Features } from './Features.tsx';
import { GetStarted } from './GetStarted.tsx';
import { Hero } from './Hero.tsx';

const SHOWN = { phone: 3, wide: 8 };
const GLOW = 'radial-gradient(60rem 32rem at 75% 0, {colors.brand.subtle}, transparent)';

/** The busiest Yes/No market that still trades. */
function pickFeatured(markets: MarketView[]): Featured | undefined {
  for (const market of markets) {
    const pair = yesNoPair(market);
    if (pair && market.status === 'active') return { market, yes: pair.yes };
  }
  return undefined;
}

interface SectionProps {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

function Section({ title, action, children }: SectionProps): ReactNode {
  return (
    <Box as="section" mt={{ base: '14', md: '20' }}>
      <Flex align="center" justify="space-between" gap="3" mb="5">
        <Heading size={{ base: '2xl', md: '3xl' }}>{title}</Heading>
        {action}
      </Flex>
      {children}
    </Box>
  );
}

function CallToAction(): ReactNode {
  const isInviteOnly = useSite().data?.signUp === 'invite_only';
  return (
    <Flex
      as="section"
      direction="column"
      align="center"
      mt={{ base: '14', md: '20' }}
      px="5"
      py={{ base: '10', md: '16' }}
      borderRadius="sheet"
      bg="brand.subtle"
      textAlign="center"
    >
      <Heading size={{ base: '2xl', md: '4xl' }} fontWeight="bold">
        Think the odds are wrong?
      </Heading>
      <Text mt="2" mb="6" textWrap="balance" color="fg.muted">
        All it takes to start is {isInviteOnly && 'an invitation, '}an email and a password.
      </Text>
      <GetStarted label="Create an account" />
    </Flex>
  );
}

export function LandingPage(): ReactNode {
  const { data, error, refetch } = useMarkets(LANDING_MARKETS);
  const count = useIsPhone() ? SHOWN.phone : SHOWN.wide;
  const featured = data && pickFeatured(data);
  const others = data?.filter((market) => market !== featured?.market || data.length === 1);
  const isLoading = !data && !error;

  return (
    <Box backgroundImage={GLOW}>
      <Page>
        <Hero featured={featured} isLoading={isLoading} />
        {/* As wide as the screen, since it clips what its children draw beyond it. */}
        <BelowFold height="190rem" mx="-4" px="4">
          <Section
            title="Trending now"
            action={
              <LinkButton to={browsePath()} variant="plain" gap="0.5" px="0">
                View all <ChevronRight />
              </LinkButton>
            }
          >
            {isLoading && <MarketGridSkeleton count={count} />}
            {!data && error && (
              <LoadFailed title="Unable to load markets" error={error} onRetry={refetch} />
            )}
            {others?.length === 0 && (
              <EmptyState icon={Flame} title="No trending markets available at the moment." />
            )}
            {others && <MarketGrid markets={others.slice(0, count)} titleAs="h3" />}
          </Section>
          <Section title={`Why ${venueName()}`}>
            <Features />
          </Section>
          <Section title="Find your subject">
            <Categories />
          </Section>
          <CallToAction />
        </BelowFold>
      </Page>
    </Box>
  );
}
