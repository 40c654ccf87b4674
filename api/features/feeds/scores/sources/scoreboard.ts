import {
  SPORTS,
  TEAM_SIDES,
  type GameStatus,
  type Sport,
} from '../../../../shared/markets/sports.ts';
import { homeChanceOf, type Line } from './lines.ts';
import { UnreadableError, type GameReport, type Reading, type Team } from './report.ts';
import {
  boardShape,
  eventShape,
  labelled,
  type Board,
  type Competitor,
  type Odds,
  type Status,
} from './scoreboard-shapes.ts';

export const LEAGUES: Record<Sport, { slug: string; uid: string }> = {
  NFL: { slug: 'nfl', uid: 's:20~l:28' },
  'College Football': { slug: 'college-football', uid: 's:20~l:23' },
};

const MAX_EVENTS = 5_000;

const FINAL = new Set(['STATUS_FINAL', 'STATUS_FINAL_OT', 'STATUS_FINAL_OVERTIME']);
/** ESPN marks these as over, at 0–0. */
const UNPLAYED = new Map<string, GameStatus>([
  ['STATUS_POSTPONED', 'postponed'],
  ['STATUS_SUSPENDED', 'postponed'],
  ['STATUS_CANCELED', 'cancelled'],
  ['STATUS_CANCELLED', 'cancelled'],
  ['STATUS_FORFEIT', 'cancelled'],
]);

function statusOf({ name, state, completed }: Status['type']): GameStatus | undefined {
  if (UNPLAYED.has(name)) return UNPLAYED.get(name);
  if (completed) return FINAL.has(name) ? 'final' : undefined;
  if (state === 'pre') return 'scheduled';
  return state === 'in' ? 'live' : undefined;
}

function periodOf({ period, type }: Status): string | null {
  if (type.name === 'STATUS_HALFTIME') return 'Halftime';
  if (!period) return null;
  const quarter = ['1st', '2nd', '3rd', '4th'][period - 1];
  return quarter ? `${quarter} quarter` : 'Overtime';
}

function teamOf({ team, records }: Competitor): Team {
  const summary = records?.find(({ type }) => type === 'total')?.summary ?? '';
  const record = /^\d{1,2}(-\d{1,2}){1,2}$/.test(summary) ? summary : null;
  return {
    name: team.displayName.replace(/\s+/g, ' '),
    abbr: team.abbreviation.toUpperCase(),
    record,
  };
}

/** Older replies give only text: `NYG -2.5` names the favourite, and `EVEN` is a level game. */
function marginIn(details: string, away: Team, home: Team): number | undefined {
  if (/^(EVEN|PK|PICK)$/i.test(details)) return 0;
  const [, favourite, points] = /^(.+) -(\d{1,2}(?:\.\d)?)$/.exec(details) ?? [];
  if (favourite === home.abbr) return Number(points);
  return favourite === away.abbr ? -Number(points) : undefined;
}

function lineOf(odds: Odds, away: Team, home: Team): Line {
  const { details = '', spread } = odds;
  return {
    homeMoneyline: odds.homeTeamOdds?.moneyLine ?? odds.moneyline?.home?.close.odds,
    awayMoneyline: odds.awayTeamOdds?.moneyLine ?? odds.moneyline?.away?.close.odds,
    homeMargin: marginIn(details, away, home) ?? (spread === undefined ? undefined : -spread),
  };
}

const isUndecided = ({ team }: Competitor): boolean =>
  team.abbreviation === 'TBD' || team.id?.startsWith('-') === true;

/** A report; or why there is none; or null for a game whose teams are not decided yet. */
function readEvent(sport: Sport, given: unknown): GameReport | string | null {
  const { data: event, error } = eventShape.safeParse(given);
  if (!event) return `has no usable ${error.issues[0]?.path.join('.') || 'content'}`;
  const [{ competitors, odds, timeValid }] = event.competitions;
  if (competitors.some(isUndecided)) return null;

  const [visitor, host] = TEAM_SIDES.map((side) => competitors.find((c) => c.homeAway === side));
  if (!visitor || !host) return 'does not have one home and one away team';
  const [away, home] = [teamOf(visitor), teamOf(host)];
  if (away.abbr === home.abbr || away.name === home.name) return 'has one team on both sides';

  const status = statusOf(event.status.type);
  if (!status) return `has a status that Hunch does not know, ${event.status.type.name}`;
  const score =
    (status === 'live' || status === 'final') &&
    visitor.score !== undefined &&
    host.score !== undefined
      ? { away: visitor.score, home: host.score }
      : null;
  // No game has ended 0–0 in decades, but that is how the feed shows one that was not played.
  if (status === 'final' && !score?.away && !score?.home) return 'is final but has no score';

  return {
    sport,
    eventId: event.id,
    kickoff: event.date,
    timeKnown: timeValid !== false,
    status,
    away,
    home,
    score,
    period: status === 'live' ? periodOf(event.status) : null,
    homeChance: odds ? homeChanceOf(sport, lineOf(odds[0], away, home)) : null,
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
  const sport = SPORTS.find((each) =>
    slug ? slug === LEAGUES[each].slug : uid?.startsWith(`${LEAGUES[each].uid}~`),
  );
  if (sport && (expected ?? sport) === sport) return sport;
  throw new UnreadableError(`It is not a scoreboard of ${expected ?? SPORTS.join(' or ')} games.`);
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
