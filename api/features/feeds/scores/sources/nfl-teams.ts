import type { Team } from './report.ts';

/** By ESPN's abbreviations, with the three clubs that have moved since 1999. */
const NAMES = new Map(
  Object.entries({
    ARI: 'Arizona Cardinals',
    ATL: 'Atlanta Falcons',
    BAL: 'Baltimore Ravens',
    BUF: 'Buffalo Bills',
    CAR: 'Carolina Panthers',
    CHI: 'Chicago Bears',
    CIN: 'Cincinnati Bengals',
    CLE: 'Cleveland Browns',
    DAL: 'Dallas Cowboys',
    DEN: 'Denver Broncos',
    DET: 'Detroit Lions',
    GB: 'Green Bay Packers',
    HOU: 'Houston Texans',
    IND: 'Indianapolis Colts',
    JAX: 'Jacksonville Jaguars',
    KC: 'Kansas City Chiefs',
    LAC: 'Los Angeles Chargers',
    LAR: 'Los Angeles Rams',
    LV: 'Las Vegas Raiders',
    MIA: 'Miami Dolphins',
    MIN: 'Minnesota Vikings',
    NE: 'New England Patriots',
    NO: 'New Orleans Saints',
    NYG: 'New York Giants',
    NYJ: 'New York Jets',
    OAK: 'Oakland Raiders',
    PHI: 'Philadelphia Eagles',
    PIT: 'Pittsburgh Steelers',
    SD: 'San Diego Chargers',
    SEA: 'Seattle Seahawks',
    SF: 'San Francisco 49ers',
    STL: 'St. Louis Rams',
    TB: 'Tampa Bay Buccaneers',
    TEN: 'Tennessee Titans',
    WSH: 'Washington Commanders',
  }),
);

const NFLVERSE_CODES = new Map([
  ['LA', 'LAR'],
  ['WAS', 'WSH'],
]);

/** The team with this code of nflverse's or ESPN's, in any letter case. */
export function findNflTeam(code: string): Team | undefined {
  const abbr = NFLVERSE_CODES.get(code.toUpperCase()) ?? code.toUpperCase();
  const name = NAMES.get(abbr);
  return name === undefined ? undefined : { name, abbr, record: null };
}
