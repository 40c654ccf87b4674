// How far a game has got, and how it ended. Whatever is in doubt is left for an operator.
import { TEAM_SIDES, type GameStatus, type TeamSide } from '../../../../shared/markets/sports.ts';
import { periodName, type Play } from '../disciplines.ts';
import { SUSPENDED, type GameReport, type Score } from './report.ts';
import type { Competitor, Incident, Status } from './scoreboard-shapes.ts';

type Progress = Pick<GameReport, 'status' | 'score' | 'period' | 'detail' | 'fullTimeScore'>;

/** What a reply says of one game's play. */
export interface Match extends Record<TeamSide, Competitor> {
  status: Status;
  incidents: Incident[];
}

const FINAL = /^STATUS_(FINAL(_OT|_OVERTIME|_AET|_PEN)?|FULL_TIME)$/;
/** ESPN marks these as over, at 0–0. */
const UNPLAYED = new Map<string, GameStatus>([
  ['STATUS_POSTPONED', 'postponed'],
  ['STATUS_CANCELED', 'cancelled'],
  ['STATUS_CANCELLED', 'cancelled'],
  ['STATUS_FORFEIT', 'cancelled'],
]);
const FULL_TIME_MINUTE = 90;

const isShootOut = ({ type }: Status): boolean =>
  type.name === 'STATUS_FINAL_PEN' ||
  type.name.includes('SHOOTOUT') ||
  /\bSO$/.test(type.detail ?? '');

function periodOf(play: Play, status: Status): string | null {
  const { period, type } = status;
  if (type.name === 'STATUS_HALFTIME') return 'Halftime';
  if (isShootOut(status)) return 'Shoot-out';
  return period ? periodName(play, period) : null;
}

function finishOf(play: Play, { status, away, home }: Match): string | undefined {
  const { period = play.periods, type } = status;
  if (isShootOut(status)) {
    const [winner, loser] = away.winner ? [away, home] : [home, away];
    const kicks = [winner.shootoutScore, loser.shootoutScore];
    const isKnown = winner.winner && !kicks.includes(undefined);
    return isKnown ? `${winner.team.abbreviation} ${kicks.join('–')} on penalties` : 'Shoot-out';
  }
  if (!play.overtime) return period === play.periods ? undefined : `${period} ${play.period}s`;
  return period > play.periods || type.name === 'STATUS_FINAL_AET' ? play.overtime : undefined;
}

/**
 * A second leg goes to extra time on aggregate, so extra time does not prove a draw. The goals tell,
 * if the reply lists them all. One in stoppage time is timed as `90'+4'`.
 */
function scoreAtFullTime(match: Match, final: Score): Score | undefined {
  const goals = match.incidents.filter(({ scoringPlay, shootout }) => scoringPlay && !shootout);
  const minutesOf = (side: TeamSide): number[] =>
    goals
      .filter(({ team }) => team?.id !== undefined && team.id === match[side].team.id)
      .map(({ clock }) => parseInt(clock?.displayValue ?? ''))
      .filter(Number.isFinite);
  if (TEAM_SIDES.some((side) => minutesOf(side).length !== final[side])) return undefined;
  const inTime = (side: TeamSide): number =>
    minutesOf(side).filter((minute) => minute <= FULL_TIME_MINUTE).length;
  return { away: inTime('away'), home: inTime('home') };
}

function readFinal(play: Play, match: Match, given: Score | null): Progress | string {
  if (!given) return 'is final but has no score';
  const detail = finishOf(play, match);
  const over = { status: 'final', score: given, period: null, ...(detail && { detail }) } as const;
  if (play.levelScore === 'draw') {
    if (!detail) return over;
    const fullTimeScore = scoreAtFullTime(match, given);
    if (fullTimeScore) return { ...over, fullTimeScore };
    return 'went beyond 90 minutes, but its goals do not show the score by then';
  }

  const winner = TEAM_SIDES.find((side) => match[side].winner);
  // A shoot-out counts as one goal, which the feed may not have added yet.
  const lacksGoal = winner && isShootOut(match.status) && given.away === given.home;
  const score = lacksGoal ? { ...given, [winner]: given[winner] + 1 } : given;
  // Outside soccer, 0–0 is how the feed shows a game that was not played.
  if (score.away + score.home === 0) return 'is final but has no score';
  if (winner && score[winner] <= Math.min(score.away, score.home)) {
    return 'has a winner that its score does not bear out';
  }
  if (score.away === score.home && play.levelScore === 'impossible') return 'is final but level';
  return { ...over, score };
}

/** A text says why the game cannot be read. */
export function readProgress(play: Play, match: Match): Progress | string {
  const { name, state, completed } = match.status.type;
  const [away, home] = [match.away.score, match.home.score];
  const score = away === undefined || home === undefined ? null : { away, home };

  const unplayed = UNPLAYED.get(name);
  if (unplayed) return { status: unplayed, score: null, period: null };
  if (name === 'STATUS_SUSPENDED' || (name === 'STATUS_ABANDONED' && play.levelScore === 'draw')) {
    return { status: 'postponed', score, period: null, detail: SUSPENDED };
  }
  if (completed && FINAL.test(name)) return readFinal(play, match, score);
  if (!completed && state === 'pre') return { status: 'scheduled', score: null, period: null };
  if (!completed && state === 'in') {
    return { status: 'live', score, period: periodOf(play, match.status) };
  }
  return `has an unknown status, ${name}`;
}
