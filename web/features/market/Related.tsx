import { Box, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { byProbability, yesNoPair } from '#shared/markets/outcomes';
import type { MarketView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { relatedMarketsQuery } from '../../data/queries/related.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { Picture } from '../../ui/graphics/Picture.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { marketPath } from '../../ui/paths.ts';
import { formatPercent } from '../../ui/text/format.ts';

function Row({ market }: { market: MarketView }): ReactNode {
  const yes = yesNoPair(market)?.yes;
  const leader = yes ?? byProbability(market.outcomes)[0];
  return (
    <Box as="li" borderTopWidth="1px">
      <AppLink to={marketPath(market)} display="flex" alignItems="center" gap="3" py="2.5">
        <Picture url={market.imageUrl} size="2.25rem">
          {market.category.emoji}
        </Picture>
        <Span flex="1" lineClamp={2} fontSize="sm" fontWeight="medium" textStyle="proportional">
          {market.title}
        </Span>
        {leader && (
          <Flex as="span" direction="column" align="end" maxW="24">
            <Span fontWeight="semibold">{formatPercent(leader.probability)}</Span>
            <Span truncate maxW="full" textStyle="xs" color="fg.muted">
              {yes ? 'chance' : leader.name}
            </Span>
          </Flex>
        )}
      </AppLink>
    </Box>
  );
}

/** Nothing if there are none, or if they cannot be read: the page is whole without them. */
export function Related({ marketId }: { marketId: string }): ReactNode {
  const related = useData(relatedMarketsQuery, { marketId }).data ?? [];
  if (related.length === 0) return null;
  return (
    <Panel as="section" aria-label="Related markets" title="Related markets" pb="1">
      <ul>
        {related.map((market) => (
          <Row key={market.id} market={market} />
        ))}
      </ul>
    </Panel>
  );
}
