import { Flex, Grid, Heading, Text } from '@chakra-ui/react';
import { ArrowLeftRight, ArrowRight, CirclePlus, Radio, Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { MIN_LIQUIDITY } from '#shared/limits';
import { useMayCreate } from '../../../data/queries/creation.ts';
import { useSite } from '../../../data/queries/site.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { IconCard } from '../../../ui/layout/IconCard.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { CREATE_PATH } from '../../../ui/paths.ts';
import { formatShortDollars } from '../../../ui/text/format.ts';

export function HowItWorksPage(): ReactNode {
  const isForOperators = useSite().data?.marketCreators === 'operators';
  const mayCreate = useMayCreate();
  return (
    <Page title="How it works" maxW="4xl">
      <Flex
        direction="column"
        align="center"
        gap="3"
        py={{ base: '4', md: '8' }}
        textAlign="center"
      >
        <Heading as="h1" size={{ base: '3xl', md: '5xl' }} fontWeight="bold">
          How it works
        </Heading>
        <Text maxW="xl" fontSize={{ md: 'lg' }} textStyle="prose" color="fg.muted">
          A share pays $1 if its outcome happens, and nothing if it does not. So a price of 62¢
          means that traders give it a 62% chance.
        </Text>
      </Flex>
      <Grid templateColumns={{ md: '1fr 1fr' }} gap="3" mt="4">
        <IconCard icon={CirclePlus} titleAs="h2" title="Create Markets">
          {isForOperators ? "This site's operators open" : 'Anyone with an account can open'} a
          market with a question, its rules, an end date, and at least{' '}
          {formatShortDollars(MIN_LIQUIDITY)} to fund the pool that gives it a price from the start.{' '}
          {mayCreate && (
            <AppLink to={CREATE_PATH} variant="underline">
              Create a market
            </AppLink>
          )}
        </IconCard>
        <IconCard icon={ArrowLeftRight} titleAs="h2" title="Trade Outcomes">
          Buy Yes or No with USDC, at the market's price or at a limit of your own. You see the
          shares and the payout before you confirm, and can sell any time before the market ends.
        </IconCard>
        <IconCard icon={Scale} titleAs="h2" title="Market Resolution">
          The creator, or a feed for a game or a coin, proposes the result with evidence. Holders
          can accept or dispute it, and an operator decides a dispute. Each winning share pays $1
          into your cash, with nothing to claim.
        </IconCard>
        <IconCard icon={Radio} titleAs="h2" title="Real-Time Updates">
          Every trade moves the price for everyone. Cards, charts, order books and your portfolio
          follow as it happens, without a reload.
        </IconCard>
      </Grid>
      <Flex justify="center" mt="10">
        <LinkButton to="/" size="xl">
          Start Trading <ArrowRight />
        </LinkButton>
      </Flex>
    </Page>
  );
}
