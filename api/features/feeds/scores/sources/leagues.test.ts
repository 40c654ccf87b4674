import { wcagContrast } from 'culori';
import { describe, expect, test, type TestContext } from 'vitest';
import { ONE, sum } from '../../../../shared/money.ts';
import { bg } from '../../../../shared/venue/colors.ts';
import { eventOf, feedGame } from '../../../../testing/scores-feed.ts';
import { readableColors } from '../colors.ts';
import { savedData } from '../fixtures/saved.ts';
import { pricesOf } from '../games.ts';
import { readGamesFile } from './file.ts';
import { chancesOf } from './lines.ts';
import { readScoreboard } from './scoreboard.ts';

const base = eventOf(feedGame({ kickoff: Date.parse('2031-09-07T17:00Z') }));
const [competition] = base.competitions;
const read = (sport: string, event: unknown) =>
  readScoreboard(JSON.stringify({ events: [event] }), sport);

test.for([
  ['MLB', [{ details: 'LAC -145', spread: -1.5 }], 566_000n],
  ['MLB', [{ details: 'KC -215', spread: 1.5 }], 347_000n],
  ['MLB', [{ spread: -1.5 }], null],
  ['NHL', [{ details: 'LAC -1.5' }], null],
  ['NHL', [{ details: 'LAC -105' }], 500_000n],
  ['NBA', [{ details: 'LAC -7' }], 731_000n],
  ['NBA', [null, { details: 'LAC -7' }, ...competition!.odds!], 393_000n],
  ['Premier League', [{ details: 'LAC -230' }], null],
  ['Premier League', [null], null],
] as const)('in %s, the odds %j price the home team at %s', ([sport, odds, homeChance]) => {
  const { reports } = read(sport, { ...base, competitions: [{ ...competition, odds }] });
  expect(reports).toMatchObject([{ homeChance }]);
});

test('three prices add up to $1 with none below a cent, however long the odds', () => {
  const line = { homeMoneyline: -100_000, awayMoneyline: 50_000, drawMoneyline: 20_000 };
  expect(pricesOf(chancesOf('World Cup', line))).toEqual([10_000n, 980_000n, 10_000n]);
});

test.for([
  ['Final/SO', [3, 2], 'away', { away: 3, home: 2 }],
  ['Final/SO', [0, 0], 'home', { away: 0, home: 1 }],
  ['Final/SO', [2, 2], null, /level/],
  ['Final', [2, 2], 'home', /does not bear out/],
  ['Final', [3, 2], 'home', /does not bear out/],
] as const)(
  'in hockey, %s at %j with the winner %s is %s',
  ([detail, [away, home], winner, expected]) => {
    const competitors = competition!.competitors.map((each) => ({
      ...each,
      score: each.homeAway === 'away' ? away : home,
      winner: each.homeAway === winner,
    }));
    const status = { type: { name: 'STATUS_FINAL', state: 'post', completed: true, detail } };
    const reading = read('NHL', { ...base, status, competitions: [{ competitors }] });

    expect(reading).toMatchObject(
      expected instanceof RegExp
        ? { reports: [], problems: [expect.stringMatching(expected)] }
        : { reports: [{ score: expected, detail: 'Shoot-out' }], problems: [] },
    );
  },
);

test.for(['#000000', '#ffffff', '#fee000', '#000555', '#99c5ea', '#e31837'])(
  'the colour %s reads in both modes',
  (color) => {
    const { light, dark } = readableColors([color])!;
    expect(wcagContrast(light, bg.panel[0])).toBeGreaterThanOrEqual(4.5);
    expect(wcagContrast(dark, bg.panel[1])).toBeGreaterThanOrEqual(4.5);
  },
);

describe('saved replies', () => {
  const saved = (name: string, skip: TestContext['skip']) => savedData(`espn/${name}.json`, skip);

  // Scheduled, of those with a line, live, final and postponed.
  test.for([
    ['mlb-2025-06-04-postponed', 'MLB', [0, 0, 6, 8, 1]],
    ['mlb-2025-06-05-double-header', 'MLB', [13, 10, 0, 0, 0]],
    ['mlb-2025-06-06-final-suspended', 'MLB', [0, 0, 0, 14, 1]],
    ['mlb-2025-09-27-scheduled', 'MLB', [10, 10, 4, 1, 0]],
    ['nba-2024-final', 'NBA', [0, 0, 0, 7, 0]],
    ['nba-2025-preseason-scheduled', 'NBA', [2, 2, 0, 0, 0]],
    ['nhl-2022-preseason-overtime', 'NHL', [2, 0, 5, 3, 0]],
    ['nhl-2023-scheduled', 'NHL', [4, 4, 0, 0, 0]],
    ['soccer-2026-postponed', 'Premier League', [0, 0, 0, 49, 1]],
    ['soccer-eng1-2025-final-draws', 'Premier League', [0, 0, 0, 10, 0]],
    ['soccer-eng1-2026-scheduled', 'Premier League', [39, 21, 0, 5, 3]],
    ['soccer-world-cup-2026-knockout', 'World Cup', [8, 8, 0, 16, 0]],
  ] as const)('%s reads to its games', ([name, sport, counts], { skip }) => {
    const { reports, problems } = readGamesFile(saved(name, skip));
    const having = (status: string) => reports.filter((game) => game.status === status);
    const lines = having('scheduled')
      .map(pricesOf)
      .filter((prices) => prices !== null);

    expect(problems).toEqual([]);
    expect(new Set(reports.map((game) => game.sport))).toEqual(new Set([sport]));
    expect(
      [having('scheduled'), lines, ...['live', 'final', 'postponed'].map(having)].map(
        ({ length }) => length,
      ),
    ).toEqual(counts);
    expect(lines.filter((prices) => sum(prices) !== ONE)).toEqual([]);
  });

  test.for([
    ['mlb-2025-06-04-postponed', '401695818', { period: '9th inning' }],
    ['mlb-2025-06-05-double-header', '401695839', { gameNumber: 2, homeChance: null }],
    [
      'mlb-2025-06-06-final-suspended',
      '401695844',
      { detail: 'Suspended', score: { away: 3, home: 3 } },
    ],
    ['nba-2025-preseason-scheduled', '401812481', { away: { name: 'Melbourne United' } }],
    [
      'nhl-2022-preseason-overtime',
      '401461454',
      { detail: 'Overtime', score: { away: 4, home: 3 }, home: { record: '0-0-1' } },
    ],
    ['soccer-eng1-2026-scheduled', '740932', { homeChance: 488_000n, drawChance: 254_000n }],
    [
      'soccer-world-cup-2026-knockout',
      '760489',
      { detail: 'PAR 4–3 on penalties', fullTimeScore: { away: 1, home: 1 } },
    ],
    ['soccer-world-cup-2026-knockout', '760488', { fullTimeScore: { away: 1, home: 1 } }],
    [
      'soccer-world-cup-2026-knockout',
      '760493',
      { score: { away: 2, home: 3 }, fullTimeScore: { away: 2, home: 2 } },
    ],
    [
      'soccer-world-cup-2026-knockout',
      '760500',
      { score: { away: 2, home: 3 }, fullTimeScore: { away: 1, home: 1 } },
    ],
  ] as const)('in %s, game %s is read rightly', ([name, id, facts], { skip }) => {
    const { reports } = readGamesFile(saved(name, skip));
    expect(reports.find(({ eventId }) => eventId === id)).toMatchObject(facts);
  });
});
