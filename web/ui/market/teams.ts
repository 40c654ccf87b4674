import type { CSSProperties } from 'react';
import { DRAW, TEAM_SIDES, type TeamSide } from '#shared/markets/sports';
import type { GameView, MarketView, OutcomeView } from '#shared/views';

type OpenGame = GameView & { market: MarketView };

export interface TeamLook {
  abbr: string;
  colors?: GameView['homeColors'];
  crestUrl?: string | null;
}

/** What can be backed: a team, or the draw. */
interface Backable extends TeamLook {
  outcome: OutcomeView;
}

export interface Team extends Backable {
  side: TeamSide;
  name: string;
  record: string | null;
  score: number | null;
  hasLost: boolean;
}

export const hasDraw = ({ market }: OpenGame): boolean => market.outcomes.length > 2;

/** Away first, but soccer puts the home team first. */
export function teamsOf(game: OpenGame): Team[] {
  const best = Math.max(game.awayScore ?? 0, game.homeScore ?? 0);
  const teams = TEAM_SIDES.flatMap((side, index) => {
    const [outcome, score] = [game.market.outcomes[index], game[`${side}Score`]];
    if (!outcome) return [];
    return {
      side,
      name: game[`${side}Team`],
      abbr: game[`${side}TeamAbbr`],
      record: game[`${side}Record`],
      colors: game[`${side}Colors`],
      crestUrl: game[`${side}CrestUrl`],
      score,
      hasLost: game.status === 'final' && score !== null && score < best,
      outcome,
    };
  });
  return hasDraw(game) ? teams.reverse() : teams;
}

/** The teams, with any draw between them. */
export function picksOf(game: OpenGame): Backable[] {
  const picks: Backable[] = teamsOf(game);
  const draw = game.market.outcomes[2];
  if (draw) picks.splice(1, 0, { abbr: DRAW, outcome: draw });
  return picks;
}

/** Sets the variables of `TEAM_COLOR`. They are inline, so that a team adds no rule to the page. */
export function teamStyle({ colors }: TeamLook): CSSProperties | undefined {
  return colors
    ? ({ '--team-light': colors.light, '--team-dark': colors.dark } as CSSProperties)
    : undefined;
}

export const TEAM_COLOR = {
  base: 'var(--team-light, {colors.fg.muted})',
  _dark: 'var(--team-dark, {colors.fg.muted})',
};
