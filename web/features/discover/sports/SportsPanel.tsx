import { Badge, Box, Button, Flex, Grid, Heading } from '@chakra-ui/react';
import { CalendarOff, ChevronDown, ChevronUp, RotateCw } from 'lucide-react';
import { useId, useState, useTransition, type ReactNode } from 'react';
import type { Sport } from '#shared/markets/sports';
import type { LeagueView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { gamesQuery, leaguesQuery, type Game } from '../../../data/queries/sports.ts';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { useIsPhone } from '../../../ui/hooks/useIsPhone.ts';
import { skippedIfFar } from '../../../ui/layout/skippedIfFar.ts';
import { Tabs } from '../../../ui/layout/Tabs.tsx';
import { plural } from '../../../ui/text/plural.ts';
import { GameCard } from './GameCard.tsx';
import { firstWithGames } from './leagues.ts';

/** One row on a desktop, so that a full week of games leaves room for the other markets. */
const SHOWN_AT_FIRST = 4;
/** On a phone, more tabs than this need the room of the word Refresh. */
const TABS_BESIDE_LABEL = 3;

const hintFor = (sport: Sport): string =>
  sport === 'College Football'
    ? 'Out of season there are none. Otherwise an admin may need to seed them.'
    : 'Games open a week before they start, once they have a betting line.';

const isToPlay = ({ status }: Game): number => Number(status === 'scheduled' || status === 'live');

/** On a phone, a row that scrolls sideways. */
function GameList({ sport, games }: { sport: Sport; games: Game[] }): ReactNode {
  const isPhone = useIsPhone();
  const [showsAll, setShowsAll] = useState(false);
  if (games.length === 0) {
    const title = `No ${sport} games available for betting.`;
    return <EmptyState icon={CalendarOff} title={title} description={hintFor(sport)} py="9" />;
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

function Games({ leagues, first }: { leagues: LeagueView[]; first: LeagueView }): ReactNode {
  const isPhone = useIsPhone();
  const headingId = useId();
  const [chosen, setChosen] = useState<string>();
  const [isRefreshing, startRefresh] = useTransition();
  const { sport, slug } = leagues.find((league) => league.slug === chosen) ?? first;
  const list = useData(gamesQuery, { sport });
  const { refetch: refetchLeagues } = useData(leaguesQuery);
  const count = list.data?.length;
  const isCrowded = isPhone && leagues.length > TABS_BESIDE_LABEL;
  const content = (
    <Loaded query={list} what="the games" rows={1} rowHeight="52">
      {(games) => <GameList sport={sport} games={games} />}
    </Loaded>
  );

  const refresh = (): void =>
    startRefresh(async () => {
      const results = await Promise.all([list.refetch(), refetchLeagues()]);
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
      <Box position="relative">
        <Button
          size="sm"
          variant="ghost"
          position="absolute"
          top={{ base: '0', md: '0.5' }}
          insetEnd="0"
          px="2"
          color="fg.muted"
          aria-label="Refresh"
          loading={isRefreshing}
          onClick={refresh}
        >
          <RotateCw /> {isCrowded ? null : 'Refresh'}
        </Button>
        <Tabs
          label="League"
          value={slug}
          onChange={setChosen}
          tabs={leagues.map((league) => ({
            value: league.slug,
            label: isPhone ? league.shortName : league.sport,
            content,
          }))}
          css={{
            '& > [role=tablist]': { me: isCrowded ? '12' : '28' },
            '& > [role=tabpanel]': { pt: '3' },
          }}
        />
      </Box>
    </Box>
  );
}

/** Nothing unless there are games. */
export function SportsPanel(): ReactNode {
  const { data: leagues } = useData(leaguesQuery);
  const first = firstWithGames(leagues);
  return leagues && first ? <Games leagues={leagues} first={first} /> : null;
}
