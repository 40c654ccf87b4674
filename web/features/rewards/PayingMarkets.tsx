import { Badge, Box, Text } from '@chakra-ui/react';
import { Gift } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RewardsView } from '#shared/views';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../ui/layout/Rows.tsx';
import { marketPath } from '../../ui/paths.ts';
import { formatShortDollars } from '../../ui/text/format.ts';
import { formatEarned } from './formatEarned.ts';

const TITLE = 'Markets that pay makers';

export function PayingMarkets({ markets }: Pick<RewardsView, 'markets'>): ReactNode {
  return (
    <Panel as="section" aria-label={TITLE} title={TITLE}>
      {markets.length === 0 ? (
        <EmptyState
          icon={Gift}
          title="No market pays makers now"
          description="When one does, limit orders that rest near its price earn a daily sum."
          py="6"
        />
      ) : (
        <Rows>
          {markets.map(({ marketId, title, dailyReward, isPaying, earnedToday }) => (
            <Row
              key={marketId}
              name={
                <>
                  <AppLink to={marketPath({ id: marketId })} py="0.5" overflowWrap="anywhere">
                    {title}
                  </AppLink>
                  {!isPaying && <Badge colorPalette="warning">Not paying now</Badge>}
                </>
              }
              detail={earnedToday !== '0' && `You earned ${formatEarned(earnedToday)} today`}
            >
              <Box textAlign="end" flexShrink="0">
                <Text fontWeight="semibold">{formatShortDollars(dailyReward)}</Text>
                <Text textStyle="xs" color="fg.muted">
                  a day
                </Text>
              </Box>
            </Row>
          ))}
        </Rows>
      )}
    </Panel>
  );
}
