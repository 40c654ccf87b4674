// What a report makes of the game that Hunch knows. Replies can be stale, so a game only moves on.
import { isDeepStrictEqual } from 'node:util';
import type { Time } from '../../../shared/time.ts';
import { isOver, pricesOf } from './games.ts';
import {
  SUSPENDED,
  type Chances,
  type GameReport,
  type Score,
  type Team,
} from './sources/report.ts';
import type { GameRow, Source } from './tables.ts';

export interface Provenance {
  source: Source;
  /** When the report was asked for. */
  reportedAt: Time;
}

const isSameTeam = (a: Team, b: Team): boolean => a.abbr === b.abbr || a.name === b.name;

const hasSameSides = (a: GameReport, b: GameReport): boolean =>
  isSameTeam(a.away, b.away) && isSameTeam(a.home, b.home);

const turn = (score: Score): Score => ({ away: score.home, home: score.away });

const chancesIn = ({ homeChance, drawChance }: Chances): Chances => ({
  homeChance,
  ...(drawChance !== undefined && { drawChance }),
});

/** The report with its sides as Hunch has them, or nothing if it is of other teams. */
export function alignedWith(known: GameReport, report: GameReport): GameReport | undefined {
  const { away, home, score, fullTimeScore } = report;
  // At a neutral ground, sources differ on who is at home.
  const turned = {
    ...report,
    away: home,
    home: away,
    score: score && turn(score),
    ...(fullTimeScore && { fullTimeScore: turn(fullTimeScore) }),
    homeChance: pricesOf(report)?.[0] ?? null,
  };
  return [report, turned].find((candidate) => hasSameSides(known, candidate));
}

function isStale(known: GameRow, report: GameReport, { source, reportedAt }: Provenance): boolean {
  const isPreview = report.status === 'scheduled';
  if (reportedAt < known.reportedAt) return true;
  // Nobody knows when a file was saved.
  if (source === 'file' && known.source === 'feed' && (isPreview || isOver(known))) return true;
  if (isOver(known)) return !isOver(report);
  return isPreview && known.started && report.kickoff <= known.kickoff;
}

function updatedTeam(known: Team, reported: Team, hasMarket: boolean): Team {
  // A market's outcomes are named for the teams, so the names stay.
  const { name, abbr } = hasMarket ? known : reported;
  return { ...known, ...reported, name, abbr, record: reported.record ?? known.record };
}

/** A line that only a file has given is not the feed's to withdraw. */
function feedLineAfter(known: GameRow, report: GameReport): Pick<GameRow, 'feedLine'> {
  if (report.homeChance !== null) return { feedLine: 'offered' };
  return known.feedLine ? { feedLine: 'withdrawn' } : {};
}

function updated(known: GameRow, report: GameReport, { source }: Provenance): GameRow {
  const hasMarket = known.marketId !== null;
  const takesLine = !hasMarket || (report.status === 'scheduled' && !known.started);
  const isPlayed = report.score !== null || report.status === 'live' || report.detail === SUSPENDED;
  return {
    ...known,
    ...(known.detail && { detail: null }),
    ...(known.fullTimeScore && { fullTimeScore: null }),
    ...report,
    eventId: known.eventId ?? report.eventId,
    away: updatedTeam(known.away, report.away, hasMarket),
    home: updatedTeam(known.home, report.home, hasMarket),
    ...chancesIn(takesLine && report.homeChance !== null ? report : known),
    ...(source === 'feed' && feedLineAfter(known, report)),
    started: known.started || isPlayed,
  };
}

/** The game's next row, or null if the report says nothing new. */
export function merge(
  id: string,
  known: GameRow | undefined,
  given: GameReport,
  provenance: Provenance,
): GameRow | null {
  const blank = { _id: id, ...given, ...provenance, started: false, marketId: null, playBy: null };
  if (!known) return updated(blank, given, provenance);
  const report = alignedWith(known, given);
  if (!report) return known.marketId ? null : updated(blank, given, provenance);

  if (isStale(known, report, provenance)) {
    const addsLine = known.homeChance === null && report.homeChance !== null && !known.started;
    return addsLine ? { ...known, ...chancesIn(report) } : null;
  }
  const next = updated(known, report, provenance);
  // The feed takes over a game from a file, and never the other way round.
  if (provenance.source === 'feed') next.source = 'feed';
  return isDeepStrictEqual(next, known) ? null : { ...next, reportedAt: provenance.reportedAt };
}
