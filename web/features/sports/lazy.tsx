import { Skeleton } from '@chakra-ui/react';
import { lazy, Suspense, type ReactNode } from 'react';
import { isGame } from '#shared/sports';
import type { MarketView } from '#shared/views';
import { useGames } from '../../data/queries/sports.ts';
import { Games } from './Games.tsx';

const Scoreboard = lazy(() => import('./Scoreboard.tsx'));
const Console = lazy(() => import('./console/Console.tsx'));

/** Nothing unless there are games. */
export function SportsPanel(): ReactNode {
  const lists = { NFL: useGames('NFL'), 'College Football': useGames('College Football') };
  if (!Object.values(lists).some(({ data }) => data?.length)) return null;
  return <Games lists={lists} />;
}

/** The teams, the score and the state of play. Nothing for a market that is not a game. */
export function GameScore({ market }: { market: MarketView }): ReactNode {
  if (!isGame(market)) return null;
  return (
    <Suspense>
      <Scoreboard marketId={market.id} />
    </Suspense>
  );
}

/** For operators: the feed's health and the house. Its panels' headings are `h2`. */
export function SportsConsole(): ReactNode {
  return (
    <Suspense fallback={<Skeleton h="80" borderRadius="panel" />}>
      <Console />
    </Suspense>
  );
}
