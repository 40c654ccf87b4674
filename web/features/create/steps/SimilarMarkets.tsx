import { Box, Flex, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import { useData } from '../../../data/cache/useData.ts';
import { similarMarketsQuery } from '../../../data/queries/creation.ts';
import { useDebounced } from '../../../data/util/useDebounced.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { Picture } from '../../../ui/graphics/Picture.tsx';
import { marketPath } from '../../../ui/paths.ts';
import { formatCompactDollars, formatDate } from '../../../ui/text/format.ts';
import { oneLine } from '../readDraft.ts';

const TYPING_PAUSE_MS = 350;

/** Only advice, so it keeps quiet while it loads and if it fails. */
export function SimilarMarkets({ title }: { title: string }): ReactNode {
  const asked = Array.from(oneLine(title)).slice(0, MAX_LENGTH.title).join('');
  const { data: markets = [] } = useData(similarMarketsQuery, {
    title: useDebounced(asked, TYPING_PAUSE_MS),
  });
  if (markets.length === 0) return null;
  return (
    <Box
      as="section"
      aria-label="Similar open markets"
      px="3.5"
      pt="3"
      pb="1"
      borderWidth="1px"
      borderRadius="control"
      bg="bg.subtle"
      textStyle="sm"
    >
      <Text role="status" fontWeight="semibold">
        Is it one of these open markets?
      </Text>
      <Text mb="2" textStyle="xs" color="fg.muted">
        A second market on one question splits its traders. Your draft is kept while you look.
      </Text>
      <ul>
        {markets.map((market) => (
          <Flex as="li" key={market.id} gap="2.5" py="2" borderTopWidth="1px">
            <Picture url={market.imageUrl} size="1.5rem">
              {market.category.emoji}
            </Picture>
            <Box minW="0">
              <AppLink
                to={marketPath(market)}
                lineClamp={2}
                fontWeight="medium"
                overflowWrap="anywhere"
              >
                {market.title}
              </AppLink>
              <Span textStyle="xs" color="fg.muted">
                {formatCompactDollars(market.volume)} Vol. · Ends {formatDate(market.endDate)}
              </Span>
            </Box>
          </Flex>
        ))}
      </ul>
    </Box>
  );
}
