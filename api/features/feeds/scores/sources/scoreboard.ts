import {
  findLeague,
  leagueOf,
  LEAGUES,
  LEAGUES_WANTED,
} from '../../../../shared/markets/leagues.ts';
import { TEAM_SIDES, type Sport } from '../../../../shared/markets/sports.ts';
import { hasDraw, playOf } from '../disciplines.ts';
import { UnreadableError, type GameReport, type Reading, type Team } from './report.ts';
import { readOdds } from './scoreboard-odds.ts';
import { readProgress } from './scoreboard-progress.ts';
import {
  boardShape,
  eventShape,
  labelled,
  type Board,
  type Competitor,
} from './scoreboard-shapes.ts';

const MAX_EVENTS = 5_000;

function teamOf({ team, records }: Competitor): Team {
  const summary = records?.find(({ type }) => type === 'total' || type === 'ytd')?.summary ?? '';
  const colors = [team.color, team.alternateColor].flatMap((hex) =>
    hex ? `#${hex.toLowerCase()}` : [],
  );
  return {
    name: team.displayName.replace(/\s+/g, ' '),
    abbr: team.abbreviation.toUpperCase(),
    record: /^\d{1,3}(-\d{1,3}){1,2}$/.test(summary) ? summary : null,
    ...(colors.length > 0 && { colors }),
    ...(team.logo && { logo: team.logo }),
  };
}

/** In soccer a placeholder is inactive. Elsewhere that marks a real guest from another league. */
const isUndecided = (sport: Sport, { team }: Competitor): boolean =>
  team.abbreviation === 'TBD' ||
  team.id?.startsWith('-') === true ||
  (team.isActive === false && hasDraw(sport));

/** A report; or why there is none; or null for a game whose teams are not decided yet. */
function readEvent(sport: Sport, given: unknown): GameReport | string | null {
  const { data: event, error } = eventShape.safeParse(given);
  if (!event) return `has no usable ${error.issues[0]?.path.join('.') || 'content'}`;
  const [{ competitors, odds, timeValid, notes, details }] = event.competitions;
  if (competitors.some((competitor) => isUndecided(sport, competitor))) return null;

  const [visitor, host] = TEAM_SIDES.map((side) => competitors.find((c) => c.homeAway === side));
  if (!visitor || !host) return 'does not have one home and one away team';
  const [away, home] = [teamOf(visitor), teamOf(host)];
  if (away.abbr === home.abbr || away.name === home.name) return 'has one team on both sides';

  const match = { away: visitor, home: host, status: event.status, incidents: details };
  const progress = readProgress(playOf(sport), match);
  if (typeof progress === 'string') return progress;
  const headlines = notes.map(({ headline }) => headline).join('\n');
  const gameNumber = /^Doubleheader - Game ([12])/im.exec(headlines)?.[1];

  return {
    sport,
    eventId: event.id,
    kickoff: event.date,
    timeKnown: timeValid !== false,
    away,
    home,
    ...progress,
    ...readOdds(sport, odds, away, home),
    ...(gameNumber && { gameNumber: Number(gameNumber) }),
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = (error as SyntaxError).message.replace(/\s+/g, ' ');
    throw new UnreadableError(`It is not JSON: ${cause}.`);
  }
}

function sportOf({ leagues, events }: Board, expected?: Sport): Sport {
  const slug = leagues?.[0]?.slug;
  const uid = labelled.safeParse(events[0]).data?.uid;
  if (expected && slug === undefined && uid === undefined) return expected;
  const league = slug
    ? findLeague(slug)
    : LEAGUES.find((each) => each.uid && uid?.startsWith(`${each.uid}~`));
  if (league && (expected ?? league.name) === league.name) return league.name;
  // A league with no `uid` on record cannot be told from a reply that gives nothing else.
  if (expected && !league && !slug && !leagueOf(expected).uid) return expected;
  const wanted = expected ? `${expected} games` : `a known league: ${LEAGUES_WANTED}`;
  throw new UnreadableError(`It is not a scoreboard of ${wanted}.`);
}

/** Reads one reply of ESPN's scoreboard. Without `expected`, the reply must name its league. */
export function readScoreboard(text: string, expected?: Sport): Reading {
  const board = boardShape.safeParse(parseJson(text)).data;
  if (!board) throw new UnreadableError('It is JSON, but has no list of "events".');
  if (board.events.length > MAX_EVENTS) {
    throw new UnreadableError(`It lists more than ${MAX_EVENTS} games.`);
  }
  const sport = sportOf(board, expected);

  const reading: Reading = { reports: [], problems: [] };
  for (const [index, event] of board.events.entries()) {
    const read = readEvent(sport, event);
    if (typeof read === 'string') {
      const name = labelled.safeParse(event).data?.id?.slice(0, 40) ?? `number ${index + 1}`;
      reading.problems.push(`Game ${name} ${read}.`);
    } else if (read) {
      reading.reports.push(read);
    }
  }
  return reading;
}
