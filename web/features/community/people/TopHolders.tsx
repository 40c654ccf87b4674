import { Box, Flex, Grid, Span, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Position } from '#shared/markets/trading';
import type { MarketView, OutcomeView, TopHoldersView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { topHoldersQuery } from '../../../data/queries/people.ts';
import { useUser } from '../../../data/session/session.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { OutcomeBadge } from '../../../ui/market/OutcomeBadge.tsx';
import { settingsPath } from '../../../ui/paths.ts';
import { formatShares } from '../../../ui/text/format.ts';
import { Emblem } from './Emblem.tsx';
import { TraderLink } from './TraderLink.tsx';

interface SideProps {
  outcome: OutcomeView;
  position: Position;
  outcomeCount: number;
  holders: TopHoldersView['yes'];
}

function Side({ holders, ...side }: SideProps): ReactNode {
  return (
    <Box minW="0">
      <Flex align="center" justify="space-between" gap="2" pb="2" borderBottomWidth="1px">
        <OutcomeBadge {...side} />
        <Span textStyle="label">Shares</Span>
      </Flex>
      {holders.length === 0 ? (
        <Text py="2" textStyle="sm" color="fg.muted">
          Nobody shows a position on this side.
        </Text>
      ) : (
        <ol>
          {holders.map(({ handle, demo, shares }) => (
            <Flex as="li" key={handle} align="center" gap="2" h="10" textStyle="sm">
              <Emblem handle={handle} boxSize="6" />
              <TraderLink handle={handle} demo={demo} />
              <Span ms="auto">{formatShares(shares)}</Span>
            </Flex>
          ))}
        </ol>
      )}
    </Box>
  );
}

interface TopHoldersProps {
  market: MarketView;
  /** Of more than two outcomes, the one whose sides are shown. By default the first. */
  outcomeId?: string;
}

export function TopHolders({ market, outcomeId }: TopHoldersProps): ReactNode {
  const { id: marketId, outcomes } = market;
  const rival = outcomes.length === 2 ? outcomes[1] : undefined;
  const outcome = outcomes.find(({ id }) => !rival && id === outcomeId) ?? outcomes[0];
  const query = useData(topHoldersQuery, { marketId, outcome: outcome?.id });
  const user = useUser();
  if (!outcome) return null;
  const outcomeCount = outcomes.length;
  return (
    <Panel as="section" aria-label="Top holders" title="Top holders">
      <Loaded query={query} what="the top holders" rows={4} rowHeight="8">
        {({ yes, no }) => (
          <Grid
            templateColumns={{ base: 'minmax(0, 1fr)', lg: 'repeat(2, minmax(0, 1fr))' }}
            columnGap="8"
            rowGap="4"
          >
            <Side outcome={outcome} position="yes" outcomeCount={outcomeCount} holders={yes} />
            <Side
              outcome={rival ?? outcome}
              position={rival ? 'yes' : 'no'}
              outcomeCount={outcomeCount}
              holders={no}
            />
          </Grid>
        )}
      </Loaded>
      <Text mt="3" textStyle="xs" color="fg.muted">
        Only traders who show their positions are listed, so others may hold more.{' '}
        {user && !user.publicProfile && (
          <AppLink to={settingsPath('privacy')} variant="underline">
            Yours are private
          </AppLink>
        )}
      </Text>
    </Panel>
  );
}
