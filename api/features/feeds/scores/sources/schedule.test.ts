import { describe, expect, test } from 'vitest';
import { OWN_SCHEDULE, savedData } from '../fixtures/saved.ts';
import { readGamesFile } from './file.ts';
import { chancesOf } from './lines.ts';
import { readSheet } from '../../../../platform/sheets/sheet.ts';

const read = (saved: string | Buffer) => readGamesFile(Buffer.from(saved)).reports;
const GAMES = read(OWN_SCHEDULE);

const withDates = (spelling: string, text = OWN_SCHEDULE) =>
  text.replace(/(20)(31)-(\d\d)-(\d\d)/g, spelling);
const withoutFirstAndLast = (text: string) => text.replace(/2031_01_DEN.*\n|2031_03.*\n/g, '');

test("a schedule gives games with ESPN's codes, and Eastern times on both sides of the clock change", () => {
  const brief = GAMES.map(({ away, home, kickoff, status, homeChance }) =>
    [away.abbr, home.abbr, new Date(kickoff).toISOString(), status, homeChance].join(' '),
  );
  expect(brief).toEqual([
    'DEN LAR 2031-10-31T00:15:00.000Z final 630000',
    'WSH GB 2031-11-02T18:00:00.000Z final 500000',
    'MIA SEA 2031-11-02T21:25:00.000Z final 113000',
    'LAR WSH 2031-11-09T14:30:00.000Z final 269000',
    'GB MIA 2031-11-11T01:15:00.000Z final 562000',
    'SEA DEN 2031-11-16T21:05:00.000Z scheduled ',
  ]);
  expect(GAMES[2]).toMatchObject({ eventId: '910000003', score: { away: 31, home: 0 } });
});

test.for<[string, string | Buffer]>([
  ['a byte order mark and CRLF', `\uFEFF${OWN_SCHEDULE.replaceAll('\n', '\r\n')}`],
  ['UTF-16 and tabs', Buffer.from(`\uFEFF${OWN_SCHEDULE.replaceAll(',', '\t')}`, 'utf16le')],
  [
    'semicolons and decimal commas',
    `sep=;\n${OWN_SCHEDULE.replaceAll(',', ';').replaceAll('.', ',')}`,
  ],
  ['a title and empty rows', `"NFL, 2031",,\n,,\n${OWN_SCHEDULE.replaceAll('\n', '\n,,,\n\n')}`],
  ['a row of totals', `${OWN_SCHEDULE}Total,,,,,,,112,,86\n`],
  ['an exponent', OWN_SCHEDULE.replace('-14.5', '-1.45E+01')],
  ['quotes and spaces', OWN_SCHEDULE.replace(/[^,\n]+/g, '" $& "')],
  [
    'other case',
    OWN_SCHEDULE.toLowerCase().replace(/.*/, (header) => header.toUpperCase().replaceAll('_', ' ')),
  ],
  ['NA for nothing', OWN_SCHEDULE.replace(/,(?=,|\n)/g, ',NA')],
  ['month first', withDates('$3/$4/$2')],
  ['day first', withDates('$4.$3.$1$2')],
  ['named months', withDates('$4-$3-$2').replaceAll('-10-', '-Oct-').replaceAll('-11-', '-Nov-')],
  ['midnight after each date', withDates('$& 00:00:00')],
  ['a day count for a date', OWN_SCHEDULE.replace('2031-10-30', '48151')],
  ['a 12-hour clock', OWN_SCHEDULE.replaceAll('20:15', '8:15:00 PM').replace('09:30', '9:30 am')],
  [
    'grouped digits',
    OWN_SCHEDULE.replace('-1200', '"-1,200"').replace('910000001', '"910,000,001"'),
  ],
])('a sheet saved with %s gives the same games', ([, saved]) => {
  expect(read(saved)).toEqual(GAMES);
});

test('the weekday tells which way round a date is, and without it Hunch does not guess', () => {
  const doubtful = withoutFirstAndLast(withDates('$4/$3/$1$2'));

  expect(read(doubtful)).toEqual(GAMES.slice(1, -1));
  expect(() => read(doubtful.replace('weekday', 'notes'))).toThrow(
    /Line 2: gameday is "02\/11\/2031", .* day or the month comes first/,
  );
});

test.for([
  ['gametime', 'kickoff', /header on line 1 has no column gametime/],
  ['2031-11-09', '2031-11-31', /Line 5: gameday is "2031-11-31"/],
  ['16:25', '25:00', /Line 4: gametime is "25:00"/],
  [',WAS,23', ',XYZ,23', /Line 3: away_team is "XYZ"/],
  ['LA,27', 'LA,', /Line 2: home_score is empty/],
  ['17,LA,27', '0,LA,0', /Leave both empty/],
  ['910000001', '9.1E+08', /espn is "9.1E\+08", but it must be ESPN's id with all its digits/],
  ['-14.5', '-14,5', /Line 4 has more cells/],
  ['2031_03', '"2031_03', /not CSV/],
  [/\n.*/s, '', /no games/],
  [/.*/s, 'name,price\n', /no header row/],
  [/.*/s, '', /empty/],
  [/^/, 'PK\x03\x04', /Save the sheet as CSV/],
] as const)('%s changed to %j is refused with its cause', ([from, to, cause]) => {
  expect(() => read(OWN_SCHEDULE.replace(from, to))).toThrow(cause);
});

describe("nflverse's own file", () => {
  test('reads whole, and agrees with ESPN on teams, times and ids', ({ skip }) => {
    const games = read(savedData('nflverse/games.csv', skip));
    const ids = games.flatMap(({ eventId }) => eventId ?? []);

    expect(games).toHaveLength(7_263);
    expect(games.filter(({ status }) => status === 'scheduled')).toHaveLength(79);
    expect(games.filter(({ score }) => score && score.away === score.home)).toHaveLength(15);
    expect(new Set(ids).size).toBe(ids.length);
    for (const { eventId, kickoff, away, home } of read(
      savedData('espn/nfl-2025-week1-scheduled.json', skip),
    )) {
      expect(games.find((game) => game.eventId === eventId)).toMatchObject({
        kickoff,
        away: { abbr: away.abbr, name: away.name, record: null },
        home: { abbr: home.abbr, name: home.name, record: null },
      });
    }
  });

  test('shows that a spread gives nearly the price that the moneylines do', ({ skip }) => {
    const rows = readSheet(savedData('nflverse/games.csv', skip).toString(), ['spread_line']);
    const gaps = rows
      .filter(({ cell }) => cell('home_moneyline'))
      .map(({ cell }) => {
        const [homeMoneyline, awayMoneyline, homeMargin] = [
          'home_moneyline',
          'away_moneyline',
          'spread_line',
        ].map((column) => Number(cell(column)));
        const gap =
          chancesOf('NFL', { homeMoneyline, awayMoneyline }).homeChance! -
          chancesOf('NFL', { homeMargin }).homeChance!;
        return Math.abs(Number(gap)) / 1e6;
      });

    expect(gaps.reduce((a, b) => a + b) / gaps.length).toBeLessThan(0.02);
  });
});
