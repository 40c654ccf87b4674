import { Box, Flex, Grid, Heading, Skeleton, Span, Text } from '@chakra-ui/react';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { STANDARD_LOOK } from '#shared/venue/look';
import { useCategories } from '../../../data/queries/categories.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { browsePath } from '../../../ui/paths.ts';
import { useLook } from '../../../venue/useLook.ts';
import { FeaturedMarket, type Featured } from './FeaturedMarket.tsx';
import { GetStarted } from './GetStarted.tsx';
import { useIsFeeFree } from './useIsFeeFree.ts';

/** The page speaks of these categories only if the host has kept them. */
const NAMED = ['politics', 'sports', 'crypto'];
const PROMISES = ['Bet from 1¢', 'Sell before the end'];

interface HeroProps {
  featured: Featured | undefined;
  isLoading: boolean;
}

/** Its last sentence, if it has several, is in the accent. */
function Headline(): ReactNode {
  const look = useLook();
  const opening = look.name === STANDARD_LOOK.name ? 'Have a hunch?' : 'Know what comes next?';
  const headline = look.headline ?? `${opening} Put a price on it.`;
  const [, first = headline, last] = /^(.*\w{3}[.?!]) (\p{Lu}.*)$/u.exec(headline) ?? [];
  return (
    <>
      {first}
      <Span display="block" color="brand.fg">
        {last}
      </Span>
    </>
  );
}

export function Hero({ featured, isLoading }: HeroProps): ReactNode {
  const slugs = useCategories().map(({ slug }) => slug);
  const hasNamed = NAMED.every((slug) => slugs.includes(slug));
  const subjects = hasNamed ? `${NAMED.join(', ')} and more` : 'real events';
  const promises = [useIsFeeFree() ? 'No fees' : 'Fully backed', ...PROMISES];
  return (
    <Grid
      templateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) 30rem' }}
      alignItems="center"
      gap={{ base: '10', lg: '16' }}
      pt={{ base: '5', lg: '12' }}
    >
      <Box>
        <Heading
          as="h1"
          size={{ base: '4xl', sm: '5xl', xl: '6xl' }}
          fontWeight="bold"
          overflowWrap="anywhere"
        >
          <Headline />
        </Heading>
        <Text maxW="lg" mt="5" fontSize={{ md: 'lg' }} textStyle="prose" color="fg.muted">
          Trade Yes or No on {subjects}. Bet in USDC from your own wallet, and collect $1 for every
          share that turns out right.
        </Text>
        <Flex wrap="wrap" gap="3" mt="8" css={{ '& > *': { flexGrow: { base: 1, sm: 0 } } }}>
          <GetStarted label="Get Started" />
          <LinkButton to={browsePath()} variant="outline" size="lg">
            Browse markets
          </LinkButton>
        </Flex>
        <Flex
          as="ul"
          wrap="wrap"
          columnGap={{ base: '3', sm: '5' }}
          rowGap="2"
          mt="6"
          textStyle="sm"
          color="fg.muted"
        >
          {promises.map((promise) => (
            <Flex as="li" key={promise} align="center" gap="1.5" _icon={{ color: 'yes.fg' }}>
              <Check size={16} /> {promise}
            </Flex>
          ))}
        </Flex>
      </Box>
      {isLoading && <Skeleton h={{ base: '22rem', md: '25rem' }} borderRadius="sheet" />}
      {featured && <FeaturedMarket {...featured} />}
    </Grid>
  );
}
