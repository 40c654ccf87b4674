import { Box, Flex, Grid, Heading, Text } from '@chakra-ui/react';
import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCategories } from '../data/queries/categories.ts';
import { useMayCreate } from '../data/queries/creation.ts';
import { useSite } from '../data/queries/site.ts';
import { AppLink } from '../ui/buttons/AppLink.tsx';
import { Logo } from '../ui/graphics/Logo.tsx';
import { PageWidth } from '../ui/layout/Page.tsx';
import { browsePath, CREATE_PATH, REFERENCE_PATH } from '../ui/paths.ts';
import { useLook } from '../venue/useLook.ts';
import { InstallOffer } from './install/InstallOffer.tsx';

const PLATFORM = [
  { label: 'How it works', to: '/how-it-works' },
  { label: 'Reserves', to: '/reserves' },
  { label: 'Leaderboard', to: '/leaderboard' },
  { label: 'Rewards', to: '/rewards' },
  { label: 'Accuracy', to: '/accuracy' },
  { label: 'All markets', to: browsePath() },
  { label: 'New markets', to: browsePath({ sort: 'new' }) },
  { label: 'Ending soon', to: browsePath({ sort: 'ending' }) },
  { label: 'Create a market', to: CREATE_PATH },
  { label: 'API reference', to: REFERENCE_PATH },
];

const LEGAL = [
  { label: 'Terms', to: '/terms' },
  { label: 'Privacy', to: '/privacy' },
  { label: 'Risks', to: '/risk' },
];

export function Footer(): ReactNode {
  const socialUrl = useSite().data?.socialUrl;
  const mayCreate = useMayCreate();
  const isOffered = ({ to }: { to: string }): boolean => mayCreate || to !== CREATE_PATH;
  const { name, links: own } = useLook();
  const elsewhere = socialUrl ? [...own, { label: `Follow ${name}`, url: socialUrl }] : own;
  const columns = {
    Markets: useCategories().map((category) => ({
      label: category.name,
      to: browsePath({ category: category.slug }),
    })),
    Platform: [{ label: `About ${name}`, to: '/landing' }, ...PLATFORM],
    Legal: LEGAL,
  };
  return (
    // On a phone, a tab bar or a trade bar lies over the end of the page.
    <Box as="footer" pt="10" pb={{ base: '32', md: '12' }} borderTopWidth="1px" textStyle="sm">
      <PageWidth>
        <InstallOffer />
        <Grid
          templateColumns={{ base: 'repeat(3, auto)', md: '2.5fr repeat(3, 1fr)' }}
          columnGap="4"
          rowGap="8"
        >
          <Box gridColumn={{ base: '1 / -1', md: 'auto' }} minW="0">
            <Logo />
            <Text maxW="72" mt="3" color="fg.muted" textStyle="prose">
              Trade on real events. A winning share pays $1 and a losing one pays nothing, so bet
              only what you can afford to lose.
            </Text>
            <Flex wrap="wrap" columnGap="5" maxW="80">
              {elsewhere.map(({ label, url }, index) => (
                <AppLink
                  key={index}
                  to={url}
                  display="inline-flex"
                  alignItems="center"
                  gap="1"
                  py="3"
                  fontWeight="medium"
                >
                  {label} <ArrowUpRight size={16} />
                </AppLink>
              ))}
            </Flex>
          </Box>
          {Object.entries(columns).map(([title, links]) => (
            <Box as="nav" key={title} aria-label={`${title} links`} overflowWrap="anywhere">
              <Heading size="sm" mb="2">
                {title}
              </Heading>
              {links.filter(isOffered).map(({ label, to }) => (
                <AppLink
                  key={to}
                  to={to}
                  display="block"
                  w="fit"
                  py={{ base: '2', md: '1.5' }}
                  color="fg.muted"
                  _hover={{ color: 'fg' }}
                >
                  {label}
                </AppLink>
              ))}
            </Box>
          ))}
        </Grid>
      </PageWidth>
    </Box>
  );
}
