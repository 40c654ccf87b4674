// A game's prices, from whatever its odds' providers give.
import type { Sport } from '../../../../shared/markets/sports.ts';
import { chancesOf, type Line } from './lines.ts';
import type { Chances, Team } from './report.ts';
import type { Odds } from './scoreboard-shapes.ts';

/** Older replies give only text: `NYG -2.5` is a spread, `ATL -145` a moneyline, `EVEN` level. */
function lineIn(details: string, away: Team, home: Team): Line {
  if (/^(EVEN|PK|PICK)$/i.test(details)) return { homeMargin: 0, homeMoneyline: -100 };
  const [, favourite, figure] = /^(.+) -(\d{1,5}(?:\.\d)?)$/.exec(details) ?? [];
  if (favourite !== home.abbr && favourite !== away.abbr) return {};
  const [size, isHome] = [Number(figure), favourite === home.abbr];
  if (size < 100) return { homeMargin: isHome ? size : -size };
  return isHome ? { homeMoneyline: -size } : { awayMoneyline: -size };
}

function moneylinesOf({ moneyline, homeTeamOdds, awayTeamOdds, drawOdds }: Odds): Line {
  return {
    homeMoneyline: homeTeamOdds?.moneyLine ?? moneyline?.home?.close.odds,
    awayMoneyline: awayTeamOdds?.moneyLine ?? moneyline?.away?.close.odds,
    drawMoneyline: drawOdds?.moneyLine ?? moneyline?.draw?.close.odds,
  };
}

/** Any provider's moneylines come before a spread, or a line that names only the favourite. */
export function readOdds(sport: Sport, providers: Odds[], away: Team, home: Team): Chances {
  const whole = providers
    .map(moneylinesOf)
    .filter(({ homeMoneyline, awayMoneyline }) => homeMoneyline && awayMoneyline);
  const partial = providers.map(({ details = '', spread }) => ({
    homeMargin: spread === undefined ? undefined : -spread,
    ...lineIn(details, away, home),
  }));
  const priced = [...whole, ...partial].map((line) => chancesOf(sport, line));
  return priced.find(({ homeChance }) => homeChance !== null) ?? { homeChance: null };
}
