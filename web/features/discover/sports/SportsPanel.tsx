import { Badge, Box, Button, Flex, Grid, Heading, Tabs } from '@chakra-ui/react';
import type { UseQueryResult } from '@tanstack/react-query';
import { CalendarOff, ChevronDown, ChevronUp, RotateCw } from 'lucide-react';
import { useId, useState, useTransition, type ReactNode } from 'react';
import { SPORTS, type Sport } from '#shared/markets/sports';
import { useData } from '../../../data/cache/useData.ts';
import { gamesQuery, type Game } from '../../../data/queries/sports.ts';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { useIsPhone } from '../../../ui/hooks/useIsPhone.ts';
import { skippedIfFar } from '../../../ui/layout/skippedIfFar.ts';
import { plural } from '../../../ui/text/plural.ts';
import { GameCard } from './GameCard.tsx';

/** One row on a desktop, so that a full week of games leaves room for the other markets. */
const SHOWN_AT_FIRST = 4;

const HINTS: Record<Sport, string> = {
  NFL: 'Games open a week before kick-off, once they have a betting line.',
  'College Football': 'Out of season there are none. Otherwise an admin may need to seed them.',
};

const isToPlay = ({ status }: Game): number => Number(status === 'scheduled' || status === 'live');

/** A tab's value becomes part of an id, which cannot hold a space. */
const tabOf = encodeURIComponent;

/** On a phone, a row that scrolls sideways. */
function GameList({ sport, games }: { sport: Sport; games: Game[] }): ReactNode {
  const isPhone = useIsPhone();
  const [showsAll, setShowsAll] = useState(false);
  if (games.length === 0) {
    const title = `No ${sport} games available for betting.`;
    return <EmptyState icon={CalendarOff} title={title} description={HINTS[sport]} py="9" />;
  }
  const sorted = [...games].sort((a, b) => isToPlay(b) - isToPlay(a));
  const shown = isPhone || showsAll ? sorted : sorted.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      <Grid
        gap="3"
        css={{ '& > :nth-of-type(n + 3)': skippedIfFar('8rem') }}
        templateColumns={{ md: 'repeat(2, 1fr)', xl: 'repeat(4, 1fr)' }}
        mdDown={{
          gridAutoFlow: 'column',
          gridAutoColumns: games.length > 1 ? 'min(19rem, 88%)' : '100%',
          m: '-1',
          mx: '-4',
          px: '4',
          py: '1',
          overflowX: 'auto',
          scrollSnapType: 'x mandatory',
          scrollPaddingInline: '4',
          scrollbarWidth: 'none',
        }}
      >
        {shown.map((game) => (
          <GameCard key={game.id} game={game} />
        ))}
      </Grid>
      {!isPhone && games.length > SHOWN_AT_FIRST && (
        <Flex justify="center" mt="2" mb="-5">
          <Button
            size="sm"
            variant="ghost"
            aria-expanded={showsAll}
            onClick={() => setShowsAll(!showsAll)}
          >
            {showsAll ? 'Show fewer games' : `Show all ${games.length} games`}
            {showsAll ? <ChevronUp /> : <ChevronDown />}
          </Button>
        </Flex>
      )}
    </>
  );
}

function Games({ lists }: { lists: Record<Sport, UseQueryResult<Game[]>> }): ReactNode {
  const isPhone = useIsPhone();
  const headingId = useId();
  const [chosen, setChosen] = useState<string>();
  const [isRefreshing, startRefresh] = useTransition();
  const sport =
    SPORTS.find((each) => (chosen ? each === chosen : lists[each].data?.length)) ?? 'NFL';
  const count = lists[sport].data?.length;

  const refresh = (): void =>
    startRefresh(async () => {
      const results = await Promise.all(SPORTS.map((each) => lists[each].refetch()));
      const error = results.find(({ isError }) => isError)?.error;
      if (!error) return;
      const description = explainError(error, 'Check your connection and try again.');
      toast.error({ title: 'Refresh failed', description });
    });

  return (
    <Box as="section" aria-labelledby={headingId} mt="-2" mb="9">
      <Flex align="center" gap="2.5" minH="10">
        <Heading id={headingId} as="h2" size="lg">
          Sports Prediction Markets
        </Heading>
        {count !== undefined && (
          <Badge flexShrink="0" borderRadius="full" px="2.5">
            {plural(count, 'game')}
          </Badge>
        )}
      </Flex>
      <Tabs.Root
        value={tabOf(sport)}
        onValueChange={({ value }) => setChosen(decodeURIComponent(value))}
        lazyMount
        unmountOnExit
        position="relative"
      >
        <Tabs.List aria-label="League">
          <Tabs.Trigger value={tabOf('NFL')}>NFL</Tabs.Trigger>
          <Tabs.Trigger value={tabOf('College Football')}>
            {isPhone ? 'CFB' : 'College Football'}
          </Tabs.Trigger>
        </Tabs.List>
        <Button
          size="sm"
          variant="ghost"
          position="absolute"
          top={{ base: '0', md: '0.5' }}
          insetEnd="0"
          px="2"
          color="fg.muted"
          loading={isRefreshing}
          loadingText="Refresh"
          onClick={refresh}
        >
          <RotateCw /> Refresh
        </Button>
        {SPORTS.map((each) => (
          <Tabs.Content key={each} value={tabOf(each)} pt="3">
            <Loaded query={lists[each]} what="the games" rows={1} rowHeight="52">
              {(games) => <GameList sport={each} games={games} />}
            </Loaded>
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Box>
  );
}

/** Nothing unless there are games. */
export function SportsPanel(): ReactNode {
  const lists = {
    NFL: useData(gamesQuery, { sport: 'NFL' }),
    'College Football': useData(gamesQuery, { sport: 'College Football' }),
  };
  if (!Object.values(lists).some(({ data }) => data?.length)) return null;
  return <Games lists={lists} />;
}
