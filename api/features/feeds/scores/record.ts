import type { Connection } from 'mongoose';
import type { ExchangeCommand } from '../../../exchange/index.ts';
import { rowKey } from '../../../ledger/index.ts';
import { groupBy } from '../../../shared/group-by.ts';
import { leagueOf } from '../../../shared/markets/leagues.ts';
import { DAY } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { marketIdFor, matchup } from './games.ts';
import { followLine } from './line.ts';
import { alignedWith, merge, type Provenance } from './merge.ts';
import { disputeWindow, doubtResult, followGame, takesBack } from './results.ts';
import { easternDay } from './sources/eastern.ts';
import type { GameReport } from './sources/report.ts';
import { games, type GameRow } from './tables.ts';

const GAMES_AT_ONCE = 200;
/** Only NFL games may lack an id. Two teams never meet twice in this time, but a game may move. */
const SAME_GAME_WITHIN = 3 * DAY;

export interface Tally {
  added: number;
  updated: number;
  unchanged: number;
  /** A sentence for each report that was not believed. */
  problems: string[];
}

function newGameId({ sport, eventId, kickoff, away, home }: GameReport): string {
  const name = eventId ?? `${easternDay(kickoff)}-${away.abbr}-${home.abbr}`;
  return `${leagueOf(sport).idPrefix}-${name}`.toLowerCase();
}

/** Knows a game by ESPN's id or, where one side has none, by its teams and its date. */
async function gameFinder(
  db: Connection,
  reports: GameReport[],
): Promise<(report: GameReport) => GameRow | undefined> {
  const times = reports.map(({ kickoff }) => kickoff);
  const near = {
    $gte: Math.min(...times) - SAME_GAME_WITHIN,
    $lte: Math.max(...times) + SAME_GAME_WITHIN,
  };
  const eventIds = reports.flatMap(({ eventId }) => eventId ?? []);
  const rows = await games
    .model(db)
    .find({ $or: [{ eventId: { $in: eventIds } }, { kickoff: near }] })
    .lean();
  const bySport = groupBy(rows, ({ sport }) => sport);

  return (report) => {
    const { sport, eventId, kickoff } = report;
    const candidates = bySport.get(sport) ?? [];
    return (
      candidates.find((game) => eventId !== null && game.eventId === eventId) ??
      candidates.find(
        (game) =>
          (eventId === null || game.eventId === null) &&
          Math.abs(game.kickoff - kickoff) <= SAME_GAME_WITHIN &&
          alignedWith(game, report),
      )
    );
  };
}

/** Answers `again` if it has only cancelled some of the orders that a new line passes. */
function recordGame(
  id: string,
  report: GameReport,
  provenance: Provenance,
  windowMs: number,
): ExchangeCommand<'again' | null> {
  return {
    kind: 'record_game',
    needs: { rows: [rowKey(games, id)], markets: [marketIdFor(id)] },
    decide(draft) {
      const before = draft.get(games, id);
      const after = merge(id, before, report, provenance);
      if (!after) return null;
      if (before && !followLine(draft, before, after)) return 'again';
      const { _id, ...fields } = after;
      draft.update(games, id, fields);
      if (before) followGame(draft, { before, after, source: provenance.source }, windowMs);
      return null;
    },
  };
}

async function carryThrough(deps: Deps, command: ExchangeCommand<'again' | null>): Promise<void> {
  if ((await deps.ledger.submit(command)) === 'again') await carryThrough(deps, command);
}

/** Brings games and their markets up to date. Of two reports of one game, the later counts. */
export async function recordGames(
  deps: Deps,
  reports: GameReport[],
  provenance: Provenance,
  onProgress?: (done: number, total: number) => void,
): Promise<Tally> {
  const tally: Tally = { added: 0, updated: 0, unchanged: 0, problems: [] };
  const distinct = [...new Map(reports.map((report) => [newGameId(report), report])).values()];
  distinct.sort((a, b) => a.kickoff - b.kickoff);

  for (let done = 0; done < distinct.length; done += GAMES_AT_ONCE) {
    const chunk = distinct.slice(done, done + GAMES_AT_ONCE);
    const find = await gameFinder(deps.db, chunk);
    const commands: ExchangeCommand<'again' | null>[] = [];
    for (const report of chunk) {
      const known = find(report);
      const id = known?._id ?? newGameId(report);
      if (known?.marketId && !alignedWith(known, report)) {
        tally.problems.push(`Game ${id} opened as ${matchup(known)}, not ${matchup(report)}.`);
      } else if (known?.marketId && provenance.source === 'feed' && takesBack(known, report)) {
        tally.problems.push(
          `Game ${id} was ${known.status}, but the feed has it ${report.status}.`,
        );
        commands.push(doubtResult(known.marketId));
      } else if (merge(id, known, report, provenance)) {
        tally[known ? 'updated' : 'added'] += 1;
        commands.push(recordGame(id, report, provenance, disputeWindow(deps)));
      } else {
        tally.unchanged += 1;
      }
    }
    await Promise.all(commands.map((command) => carryThrough(deps, command)));
    onProgress?.(done + chunk.length, distinct.length);
  }
  return tally;
}
