import { Badge, Box, Flex, Heading, IconButton, Span } from '@chakra-ui/react';
import { Bookmark, CalendarClock, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketStatus } from '#shared/markets/trading';
import type { MarketView } from '#shared/views';
import { hasStatus } from '../../data/api/client.ts';
import { useIsPaused } from '../../data/queries/pause.ts';
import { useWatch } from '../../data/queries/watchlist.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { describeFailure } from '../../ui/feedback/explainError.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { Picture } from '../../ui/graphics/Picture.tsx';
import { browsePath } from '../../ui/paths.ts';
import { formatCompactDollars, formatDate } from '../../ui/text/format.ts';
import { AlertButton } from '../notifications/index.ts';
import { ShareMarketButton } from '../sharing/index.ts';

const STATUS_NAMES: Record<MarketStatus, string> = {
  active: 'Active',
  closed: 'Closed',
  proposed: 'Result proposed',
  disputed: 'Disputed',
  resolved: 'Resolved',
};
const LONG_TITLE = 100;

export function MarketHeader({ market }: { market: MarketView }): ReactNode {
  const { category, status, title } = market;
  const isPaused = useIsPaused(market) && status === 'active';
  const { isWatched, toggle } = useWatch(market, (error) => {
    if (hasStatus(error, 401)) return;
    toast.error(describeFailure('Unable to update your watchlist', error));
  });
  return (
    <Box>
      <Flex align="center" gap="1">
        <Flex as="nav" aria-label="Breadcrumb" flex="1" align="center" gap="1" textStyle="sm">
          <AppLink to="/" color="fg.muted" py="2">
            Markets
          </AppLink>
          <Span color="fg.subtle">
            <ChevronRight size={14} />
          </Span>
          <AppLink to={browsePath({ category: category.slug })} color="fg.muted" py="2">
            {category.name}
          </AppLink>
        </Flex>
        <AlertButton market={market} />
        <IconButton
          size="sm"
          variant="ghost"
          aria-label="Bookmark"
          title={isWatched ? 'Remove from your watchlist' : 'Add to your watchlist'}
          aria-pressed={isWatched}
          colorPalette={isWatched ? 'brand' : 'gray'}
          onClick={toggle}
        >
          <Bookmark fill={isWatched ? 'currentColor' : 'none'} />
        </IconButton>
        <ShareMarketButton market={market} />
      </Flex>
      <Flex align="center" gap={{ base: '3', lg: '4' }}>
        {market.imageUrl && (
          <Picture url={market.imageUrl} size="clamp(3rem, 6vw, 4rem)">
            {category.emoji}
          </Picture>
        )}
        <Heading
          minW="0"
          as="h1"
          size={title.length > LONG_TITLE ? { base: 'lg', lg: '2xl' } : { base: '2xl', lg: '3xl' }}
        >
          {title}
        </Heading>
      </Flex>
      <Flex wrap="wrap" align="center" gap="2" mt="3" textStyle="sm" color="fg.muted">
        <Badge>
          <span aria-hidden>{category.emoji}</span> {category.name}
        </Badge>
        {isPaused ? (
          <Badge colorPalette="warning">Paused</Badge>
        ) : (
          <Badge colorPalette={status === 'active' ? 'yes' : 'gray'}>{STATUS_NAMES[status]}</Badge>
        )}
        <Flex align="center" gap="1.5" mx="1">
          <CalendarClock size={14} />
          <Span srOnly>End date</Span> {formatDate(market.endDate)}
        </Flex>
        <Span>{formatCompactDollars(market.volume)} Vol.</Span>
      </Flex>
    </Box>
  );
}
