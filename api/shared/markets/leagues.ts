// The leagues of the scores feed. To add one, add a row.
import { invariant } from '../invariant.ts';

/** As the feed's addresses name them. */
export type Discipline = 'football' | 'basketball' | 'hockey' | 'baseball' | 'soccer';

export interface League {
  /** Stored with its games, and given by the API as their `sport`. */
  name: string;
  /** For a narrow screen. */
  shortName: string;
  /** The feed's name for it, which `HUNCH_LEAGUES` uses too. */
  slug: string;
  discipline: Discipline;
  /** Begins the ids of its games. */
  idPrefix: string;
  /** Begins the feed's `uid` of its games, for a reply that does not name its league. */
  uid?: string;
  /** What a request must add to list the right games. */
  query?: Record<string, string>;
  /** The points of spread that multiply the odds by e. Without it, a spread prices nothing. */
  pointsPerLogit?: number;
}

type Details = Partial<Omit<League, 'name' | 'slug' | 'discipline'>>;

function league(discipline: Discipline, slug: string, name: string, details?: Details): League {
  return {
    discipline,
    slug,
    name,
    shortName: name,
    idPrefix: slug.replace(/\W/g, '-'),
    ...details,
  };
}

export const LEAGUES: readonly League[] = [
  league('football', 'nfl', 'NFL', { uid: 's:20~l:28', pointsPerLogit: 7 }),
  league('football', 'college-football', 'College Football', {
    shortName: 'CFB',
    idPrefix: 'cfb',
    uid: 's:20~l:23',
    // The top division, whose scores scatter more than the NFL's.
    query: { groups: '80' },
    pointsPerLogit: 9,
  }),
  league('basketball', 'nba', 'NBA', { uid: 's:40~l:46', pointsPerLogit: 7 }),
  // Their spreads are 1.5 whoever plays.
  league('hockey', 'nhl', 'NHL', { uid: 's:70~l:90' }),
  league('baseball', 'mlb', 'MLB', { uid: 's:1~l:10' }),
  league('soccer', 'eng.1', 'Premier League', { shortName: 'EPL', uid: 's:600~l:700' }),
  league('soccer', 'esp.1', 'La Liga'),
  league('soccer', 'ger.1', 'Bundesliga'),
  league('soccer', 'ita.1', 'Serie A'),
  league('soccer', 'fra.1', 'Ligue 1'),
  league('soccer', 'usa.1', 'MLS'),
  league('soccer', 'uefa.champions', 'Champions League', { shortName: 'UCL' }),
  league('soccer', 'fifa.world', 'World Cup', { uid: 's:600~l:606' }),
];

/** Only soccer's slugs hold a dot. */
const SOCCER_SLUG = /^[a-z]{3,12}(\.[a-z\d_]{1,20}){1,3}$/;

/** By its name or slug, in any letter case. A soccer league with no row goes by its slug. */
export function findLeague(text: string): League | undefined {
  const sought = text.trim().toLowerCase();
  const listed = LEAGUES.find(({ name, shortName, slug }) =>
    [name, shortName, slug].some((each) => each.toLowerCase() === sought),
  );
  if (listed || !SOCCER_SLUG.test(sought)) return listed;
  return league('soccer', sought, sought.toUpperCase());
}

/** For a name that `findLeague` gave. */
export function leagueOf(sport: string): League {
  const found = findLeague(sport);
  invariant(found, `${sport} is a league`);
  return found;
}

export const LEAGUES_WANTED =
  "nfl, college-football, nba, nhl, mlb, or a soccer league's slug, such as eng.1";
