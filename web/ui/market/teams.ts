import { TEAM_SIDES, type TeamSide } from '#shared/markets/sports';
import type { GameView, MarketView, OutcomeView } from '#shared/views';

export interface Team {
  side: TeamSide;
  name: string;
  abbr: string;
  record: string | null;
  score: number | null;
  hasLost: boolean;
  outcome: OutcomeView;
}

/** Away first. */
export function teamsOf(game: GameView & { market: MarketView }): Team[] {
  const best = Math.max(game.awayScore ?? 0, game.homeScore ?? 0);
  return TEAM_SIDES.flatMap((side, index) => {
    const [outcome, score] = [game.market.outcomes[index], game[`${side}Score`]];
    if (!outcome) return [];
    return {
      side,
      name: game[`${side}Team`],
      abbr: game[`${side}TeamAbbr`],
      record: game[`${side}Record`],
      score,
      hasLost: game.status === 'final' && score !== null && score < best,
      outcome,
    };
  });
}
