import type { ReactNode } from 'react';
import { useGame } from '../../data/queries/sports.ts';
import { TeamMark } from '../../ui/market/gameParts.tsx';
import { teamsOf } from '../../ui/market/teams.ts';

/** The team behind a game's outcome. It keeps its room for the draw, and while the game loads. */
export function OutcomeCrest(props: { marketId: string; outcomeId: string }): ReactNode {
  const game = useGame(props.marketId);
  const team = game && teamsOf(game).find(({ outcome }) => outcome.id === props.outcomeId);
  return <TeamMark team={team ?? { abbr: game ? '=' : '' }} />;
}
