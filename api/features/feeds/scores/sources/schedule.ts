// nflverse's games.csv. A file is read whole or not at all, since one shifted cell may mean many.
import { groupBy } from '../../../../shared/group-by.ts';
import type { Time } from '../../../../shared/time.ts';
import { fromEastern } from './eastern.ts';
import { chancesOf } from './lines.ts';
import { findNflTeam } from './nfl-teams.ts';
import { UnreadableError, type GameReport, type Reading, type Score } from './report.ts';
import { readSheet, type SheetRow } from '../../../../platform/sheets/sheet.ts';
import {
  readDate,
  readNumber,
  readTimeOfDay,
  type DateOrder,
} from '../../../../platform/sheets/spellings.ts';

const REQUIRED = ['gameday', 'gametime', 'away_team', 'home_team', 'away_score', 'home_score'];
const ORDERS: DateOrder[] = ['month first', 'day first'];
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];

function complaint(row: SheetRow, column: string, problem: string): UnreadableError {
  const value = row.cell(column).slice(0, 40);
  const found = value === '' ? 'is empty' : `is ${JSON.stringify(value)}`;
  return new UnreadableError(`Line ${row.line}: ${column} ${found}, ${problem}.`);
}

type Reader<T> = (text: string) => T | undefined;

function required<T>(row: SheetRow, column: string, read: Reader<T>, wanted: string): T {
  const value = read(row.cell(column));
  if (value === undefined) throw complaint(row, column, `but it must be ${wanted}`);
  return value;
}

function optional<T>(
  row: SheetRow,
  column: string,
  read: Reader<T>,
  wanted: string,
): T | undefined {
  return row.cell(column) === '' ? undefined : required(row, column, read, wanted);
}

function wholeNumberBelow(limit: number): Reader<number> {
  return (text) => {
    const value = readNumber(text) ?? NaN;
    return Number.isInteger(value) && value >= 0 && value < limit ? value : undefined;
  };
}

function fitsWeekday(row: SheetRow, date: Time): boolean {
  const weekday = WEEKDAYS.indexOf(row.cell('weekday').slice(0, 3).toLowerCase());
  return weekday < 0 || weekday === new Date(date).getUTCDay();
}

/** Whether 9/7/2025 is in September: the other dates and the weekday column usually tell. */
function dateOrderOf(rows: SheetRow[]): DateOrder {
  const telling = rows.filter(
    (row) => new Set(ORDERS.map((order) => readDate(row.cell('gameday'), order))).size > 1,
  );
  const possible = ORDERS.filter((order) =>
    telling.every((row) => {
      const date = readDate(row.cell('gameday'), order);
      return date !== undefined && fitsWeekday(row, date);
    }),
  );
  const [[row], [order = 'month first']] = [telling, possible];
  if (!row || possible.length === 1) return order;
  const doubt = 'and the file does not show whether the day or the month comes first';
  throw complaint(row, 'gameday', `${doubt}. Write dates as 2025-09-07`);
}

function scoreOf(row: SheetRow): Score | null {
  if (row.cell('away_score') === '' && row.cell('home_score') === '') return null;
  const points = (column: string): number =>
    required(row, column, wholeNumberBelow(200), 'a whole number of points');
  const score = { away: points('away_score'), home: points('home_score') };
  if (score.away + score.home > 0) return score;
  throw complaint(row, 'home_score', 'as is away_score. Leave both empty for an unplayed game');
}

function readRow(row: SheetRow, order: DateOrder): GameReport {
  const day = required(row, 'gameday', (text) => readDate(text, order), 'a date, as 2025-09-07');
  const time = optional(row, 'gametime', readTimeOfDay, 'a US Eastern time, as 13:00');
  const away = required(row, 'away_team', findNflTeam, "an NFL team's code, as KC");
  const home = required(row, 'home_team', findNflTeam, "an NFL team's code, as KC");
  if (away.abbr === home.abbr) throw complaint(row, 'home_team', 'which is also the away team');
  const eventId = optional(row, 'espn', wholeNumberBelow(1e15), "ESPN's id with all its digits");
  const figure = (column: string): number | undefined =>
    optional(row, column, readNumber, 'a number');
  const score = scoreOf(row);

  return {
    sport: 'NFL',
    eventId: eventId ? String(eventId) : null,
    kickoff: fromEastern(day + (time ?? 0)),
    timeKnown: time !== undefined,
    status: score ? 'final' : 'scheduled',
    away,
    home,
    score,
    period: null,
    ...chancesOf('NFL', {
      homeMoneyline: figure('home_moneyline'),
      awayMoneyline: figure('away_moneyline'),
      homeMargin: figure('spread_line'),
    }),
  };
}

/** Some old seasons give one of ESPN's ids to two games. It then identifies neither. */
function withoutSharedIds(reports: GameReport[]): GameReport[] {
  const byId = groupBy(reports, ({ eventId }) => eventId ?? '');
  return reports.map((report) => {
    const namesakes = report.eventId === null ? [] : (byId.get(report.eventId) ?? []);
    const shared = namesakes.some(
      ({ away, home }) => away.abbr !== report.away.abbr || home.abbr !== report.home.abbr,
    );
    return shared ? { ...report, eventId: null } : report;
  });
}

export function readSchedule(text: string): Reading {
  // A row of totals or a footnote has neither a date nor a team.
  const rows = readSheet(text, REQUIRED).filter(({ cell }) =>
    ['gameday', 'away_team', 'home_team'].some(cell),
  );
  const order = dateOrderOf(rows);
  return { reports: withoutSharedIds(rows.map((row) => readRow(row, order))), problems: [] };
}
