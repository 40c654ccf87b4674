import { Grid } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useData } from '../../../data/cache/useData.ts';
import { sportsConsoleQuery } from '../../../data/queries/sports.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { FeedHealth } from './FeedHealth.tsx';
import { House } from './House.tsx';

export function SportsConsole(): ReactNode {
  return (
    <Loaded
      query={useData(sportsConsoleQuery)}
      what="the feed and the house"
      rows={2}
      rowHeight="40"
    >
      {({ feeds, house }) => (
        <Grid templateColumns={{ lg: 'repeat(2, minmax(0, 1fr))' }} alignItems="start" gap="4">
          <FeedHealth feeds={feeds} />
          <House house={house} />
        </Grid>
      )}
    </Loaded>
  );
}
