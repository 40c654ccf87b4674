import { Badge, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { resolverOf } from '#shared/markets/resolvers';
import type { MarketView } from '#shared/views';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { Fact } from '../../ui/layout/Facts.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { describeFeeRate } from '../../ui/market/feeText.ts';
import { profilePath } from '../../ui/paths.ts';
import { formatDate, formatDollars } from '../../ui/text/format.ts';
import { MarketModeration, TrustButton } from '../community/index.ts';
import { MarketCuration } from '../catalogue/index.ts';
import { AmendButton, NewOutcomeButton } from '../create/index.ts';
import { PicturesButton } from '../images/index.ts';
import { CreatorRecord, RulingButton } from '../resolution/index.ts';

export function MarketInfo({ market }: { market: MarketView }): ReactNode {
  const { isPerson } = resolverOf(market);
  const { handle } = market.creator;
  const hasProfile = handle !== 'house';
  return (
    <Stack gap="4">
      <Panel as="section" aria-label="Market Info" title="Market Info">
        <Stack as="dl" gap="2" textStyle="sm">
          <Fact label="End date">{formatDate(market.endDate)}</Fact>
          <Fact label="Category">{market.category.name}</Fact>
          <Fact label="Volume">{formatDollars(market.volume)}</Fact>
          <Fact label="Liquidity">{formatDollars(market.liquidity)}</Fact>
          <Fact label="Fee">{describeFeeRate(market.feeRate)}</Fact>
          <Fact label="Opened">{formatDate(market.createdAt)}</Fact>
          <Fact label="Creator" fontVariantNumeric="normal">
            {hasProfile ? (
              <AppLink to={profilePath(handle)} variant="underline">
                {handle}
              </AppLink>
            ) : (
              handle
            )}{' '}
            {market.creator.demo && <Badge size="sm">Demo</Badge>}
          </Fact>
        </Stack>
        {isPerson && <CreatorRecord handle={market.creator.handle} mt="1" justify="end" />}
        <RulingButton market={market} w="full" mt="4" />
        <AmendButton market={market} w="full" mt="2" />
        <MarketCuration market={market} />
        <PicturesButton market={market} w="full" mt="2" />
        <NewOutcomeButton market={market} w="full" mt="2" />
        {isPerson && <TrustButton handle={market.creator.handle} size="md" w="full" mt="2" />}
      </Panel>
      <MarketModeration market={market} />
    </Stack>
  );
}
