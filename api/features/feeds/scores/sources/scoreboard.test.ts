import { describe, expect, test } from 'vitest';
import { eventOf, feedGame, scoreboardOf, type FeedGame } from '../../../../testing/scores-feed.ts';
import { savedData } from '../fixtures/saved.ts';
import { readGamesFile } from './file.ts';
import { readScoreboard } from './scoreboard.ts';

const kickoff = Date.parse('2031-09-07T17:00Z');
const event = (fields: Partial<FeedGame> = {}) => eventOf(feedGame({ kickoff, ...fields }));
const read = (...events: unknown[]) => readScoreboard(JSON.stringify({ events }), 'NFL');

function withOdds(odds: unknown) {
  const base = event();
  return read({ ...base, competitions: [{ ...base.competitions[0], odds }] }).reports[0]!;
}

function withStatus(name: string, state: string, completed: boolean, score?: [number, number]) {
  return read({ ...event({ score }), status: { type: { name, state, completed } } });
}

test('a scheduled game has its teams, records, time and price, and no score', () => {
  expect(read(event({ id: '7' })).reports).toEqual([
    {
      sport: 'NFL',
      eventId: '7',
      kickoff,
      timeKnown: true,
      status: 'scheduled',
      away: { abbr: 'KC', name: 'Kansas City Chiefs', record: '10-4' },
      home: { abbr: 'LAC', name: 'Los Angeles Chargers', record: '8-5-1' },
      score: null,
      period: null,
      homeChance: 393_000n,
    },
  ]);
});

test.for([
  [[{ moneyline: { home: { close: { odds: 'EVEN' } }, away: { close: { odds: '-120' } } } }], 478n],
  [[{ details: 'KC -7', homeTeamOdds: { moneyLine: 0 }, awayTeamOdds: { moneyLine: -300 } }], 269n],
  [[{ details: 'LAC -3.0' }], 606n],
  [[{ spread: -3, moneyline: { home: { close: { odds: 'OFF' } } } }], 606n],
  [[{ details: 'EVEN' }], 500n],
  [[{ details: 'LAC -55.5' }], 990n],
  [[{ details: 'NYG -3' }], null],
  [[{ details: 'KC -170' }], null],
  [[{ overUnder: 44 }], null],
  [[], null],
  ['soon', null],
] as const)('the odds %j price the home team at %s thousandths', ([odds, thousandths]) => {
  expect(withOdds(odds).homeChance).toBe(thousandths && thousandths * 1000n);
});

test.for([
  ['STATUS_POSTPONED', 'post', false, 'postponed'],
  ['STATUS_CANCELED', 'post', true, 'cancelled'],
  ['STATUS_DELAYED', 'pre', false, 'scheduled'],
] as const)('%s at 0–0 is no tie', ([name, state, completed, status]) => {
  expect(withStatus(name, state, completed).reports).toMatchObject([{ status, score: null }]);
});

test('only a completed game with a known name and a score is final', () => {
  expect(withStatus('STATUS_FINAL_OT', 'post', true, [20, 20]).reports).toMatchObject([
    { status: 'final', score: { away: 20, home: 20 } },
  ]);
  for (const doubtful of [
    withStatus('STATUS_FINAL', 'post', false, [20, 17]),
    withStatus('STATUS_ABANDONED', 'post', true, [20, 17]),
    withStatus('STATUS_FINAL', 'post', true, [0, 0]),
  ]) {
    expect(doubtful).toEqual({ reports: [], problems: [expect.stringMatching(/^Game \d+ /)] });
  }
});

test('a game that cannot be read is named, and costs no other', () => {
  const undecided = event({ home: ['TBD', 'TBD'] });
  const { reports, problems } = read(
    null,
    { ...event({ id: '5' }), date: 'Sunday' },
    undecided,
    event(),
  );

  expect(reports).toHaveLength(1);
  expect(problems).toEqual(['Game number 1 has no usable content.', 'Game 5 has no usable date.']);
});

test.for([
  ['<html>', /not JSON/],
  ['{"games": []}', /no list of "events"/],
  [scoreboardOf([], 'college-football'), /not a scoreboard of NFL games/],
] as const)('the reply %s is refused with its cause', ([reply, cause]) => {
  expect(() => readScoreboard(reply, 'NFL')).toThrow(cause);
});

describe('saved replies', () => {
  test.for([
    ['nfl-2025-week1-scheduled', 'NFL', [15, 0, 1], 'KC', { homeChance: 393_000n }],
    ['nfl-2022-week1-in-progress', 'NFL', [6, 8, 2], 'DEN', { homeChance: 283_000n }],
    ['nfl-2022-preseason-halftime', 'NFL', [9, 5, 2], 'CLE', { period: 'Halftime' }],
    ['nfl-2025-wild-card-final', 'NFL', [0, 0, 6], 'GB', { score: { away: 27, home: 31 } }],
    [
      'college-2022-week3-in-progress',
      'College Football',
      [7, 17, 1],
      'MUR',
      { homeChance: 912_000n },
    ],
  ] as const)('%s reads to its games', ([name, sport, counts, visitor, facts], { skip }) => {
    const { reports, problems } = readGamesFile(savedData(`espn/${name}.json`, skip));
    const having = (status: string) => reports.filter((game) => game.status === status);

    expect(problems).toEqual([]);
    expect(['scheduled', 'live', 'final'].map((status) => having(status).length)).toEqual(counts);
    expect(reports.find(({ away }) => away.abbr === visitor)).toMatchObject({ sport, ...facts });
    expect(having('scheduled').every(({ homeChance }) => homeChance !== null)).toBe(true);
    expect(reports.every(({ away, home }) => away.record && home.record)).toBe(true);
  });
});
