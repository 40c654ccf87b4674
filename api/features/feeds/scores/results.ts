// What becomes of a game's market as the game goes on.
import { isDeepStrictEqual } from 'node:util';
import type { QueryFilter } from 'mongoose';
import {
  marketCommand,
  transitions,
  type ExchangeCommand,
  type ExchangeDraft,
  type MarketDraft,
  type Ruling,
} from '../../../exchange/index.ts';
import { rowKey } from '../../../ledger/index.ts';
import { TEAM_SIDES } from '../../../shared/markets/sports.ts';
import { ONE } from '../../../shared/money.ts';
import { HOUR } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { isRuledOn, proposeResult, voided } from '../proposals.ts';
import { hasDraw, playOf } from './disciplines.ts';
import { isOver, marketIdFor, outcomeNamesOf } from './games.ts';
import type { GameReport, Score } from './sources/report.ts';
import { games, type GameRow, type Source } from './tables.ts';

const CREDITS: Record<Source, string> = {
  feed: 'From the scores feed.',
  file: 'From a file that the host imported.',
  demo: 'This score is simulated: the game is a demo.',
};

const NOT_IN_TIME = 'The game was put off for more than a week.';

export function disputeWindow({ settings }: Pick<Deps, 'settings'>): number {
  return Math.min(settings.disputeSeconds * 1000, HOUR);
}

function rulingOn(game: GameRow, market: MarketDraft, source: Source): Ruling | null {
  const { status, score, fullTimeScore, kickoff, playBy } = game;
  if (status === 'cancelled') return voided(market, `The game was cancelled. ${CREDITS[source]}`);
  // A postponed game's date is a placeholder, so only its deadline can void it.
  if (status !== 'postponed' && kickoff > (playBy ?? Infinity)) return voided(market, NOT_IN_TIME);
  if (status !== 'final' || !score) return null;

  const stated = (goals: Score): string =>
    TEAM_SIDES.map((side) => `${game[side].name} ${goals[side]}`).join(', ');
  const result = fullTimeScore
    ? `After 90 minutes: ${stated(fullTimeScore)}. What followed does not count.`
    : `Final score: ${stated(score)}.`;
  const evidence = `${result} ${CREDITS[source]}`;
  const { away, home } = fullTimeScore ?? score;
  if (away === home && !hasDraw(game.sport)) {
    return { kind: 'split', payouts: [ONE / 2n, ONE / 2n], evidence };
  }
  const hasWon = [away > home, home > away, away === home];
  const payouts = outcomeNamesOf(game).map((_, outcome) => (hasWon[outcome] ? ONE : 0n));
  return { kind: 'winner', payouts, evidence };
}

export interface GameChange {
  before: GameRow;
  after: GameRow;
  source: Source;
}

/** Proposes only what is news, so a result that an operator has rejected does not come back. */
export function followGame(draft: ExchangeDraft, change: GameChange, windowMs: number): void {
  const { before, after, source } = change;
  const market = draft.market(marketIdFor(after._id));
  if (!market || market.row.status === 'resolved') return;

  const [earlier, ruling] = [rulingOn(before, market, source), rulingOn(after, market, source)];
  // The cause of a void has gone: the game is back within its week.
  if (earlier && !ruling && market.row.proposal && !isRuledOn(market)) {
    transitions.moveEndDate(market, draft.now);
  }
  if (ruling || after.status !== 'scheduled' || after.started) {
    // Also keeps betting shut if an operator should reject a proposal.
    transitions.endNow(market);
  } else if (!market.row.proposal && market.row.endsAt !== after.kickoff) {
    const reason = `The ${playOf(after.sport).start} has moved.`;
    const by = { role: 'feed', authorId: null, reason } as const;
    transitions.amend(market, { endsAt: after.kickoff }, by);
  }
  if (ruling && !isDeepStrictEqual(ruling, earlier)) {
    proposeResult(market, ruling, windowMs);
  }
}

/** Whether a report says that a game which Hunch has as over is still to be played out. */
export function takesBack(known: GameRow, { status, kickoff }: GameReport): boolean {
  const isAhead = status === 'live' || status === 'scheduled';
  return isOver(known) && isAhead && kickoff <= (known.playBy ?? 0);
}

/**
 * Such a report may be stale, or the result wrong. Starting the window again is right for both: the
 * result becomes final only after a whole window in which the feed has not contradicted it.
 */
export function doubtResult(marketId: string): ExchangeCommand<null> {
  return marketCommand('restart_window', marketId, (market) => {
    if (!isRuledOn(market)) transitions.restartWindow(market);
    return undefined;
  });
}

function giveUpOn(gameId: string, windowMs: number): ExchangeCommand<null> {
  const marketId = marketIdFor(gameId);
  return {
    kind: 'void_game',
    needs: { markets: [marketId], rows: [rowKey(games, gameId)] },
    decide(draft) {
      const market = draft.market(marketId);
      if (!market || draft.get(games, gameId)?.status !== 'postponed') return null;
      draft.update(games, gameId, { status: 'cancelled' });
      if (market.row.status !== 'resolved') {
        proposeResult(market, voided(market, NOT_IN_TIME), windowMs);
      }
      return null;
    },
  };
}

/** Voids the postponed games whose week has passed. */
export async function voidOverdueGames(deps: Deps, among: QueryFilter<GameRow>): Promise<void> {
  const overdue = await games
    .model(deps.db)
    .distinct('_id', { status: 'postponed', playBy: { $lt: deps.now() }, ...among });
  await Promise.all(overdue.map((id) => deps.ledger.submit(giveUpOn(id, disputeWindow(deps)))));
}
