// Stands in for ESPN's scoreboard on loopback, with replies shaped like saved real ones.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll } from 'vitest';
import { leagueOf } from '../shared/markets/leagues.ts';
import type { GameView } from '../shared/views.ts';
import type { TestHunch } from './hunch.ts';

const STATES = {
  SCHEDULED: ['pre', false],
  IN_PROGRESS: ['in', false],
  HALFTIME: ['in', false],
  FINAL: ['post', true],
  FULL_TIME: ['post', true],
  FINAL_AET: ['post', true],
  SUSPENDED: ['post', false],
  POSTPONED: ['post', false],
  CANCELED: ['post', false],
} as const;

type Side = [abbreviation: string, name: string, record?: string];

export interface FeedGame {
  id: string;
  /** The feed's slug. */
  league: string;
  kickoff: number;
  away: Side;
  home: Side;
  status: keyof typeof STATES;
  /** Away first, as are the moneylines. */
  score?: [number, number];
  period?: number;
  moneylines?: [away: number, home: number, draw?: number] | null;
  /** The times of each side's goals, such as `90'+4'`. */
  goals?: readonly [readonly string[], readonly string[]];
  note?: string;
  /** Further fields of each side's team, such as `color` and `logo`. */
  looks?: [object, object];
  timeValid?: boolean;
  /** Shown only to a request for its day. */
  outsideWeek?: boolean;
}

let lastId = 900_000_000;

/** By default the Chiefs at the Chargers, who open at 39.3¢. */
export function feedGame(fields: Partial<FeedGame> & { kickoff: number }): FeedGame {
  return {
    id: String((lastId += 1)),
    league: 'nfl',
    away: ['KC', 'Kansas City Chiefs', '10-4'],
    home: ['LAC', 'Los Angeles Chargers', '8-5-1'],
    status: 'SCHEDULED',
    moneylines: [-170, 145],
    ...fields,
  };
}

/** By default Brentford at Manchester United: 25.8¢ and 48.8¢, with the draw at 25.4¢. */
export function soccerGame(fields: Partial<FeedGame> & { kickoff: number }): FeedGame {
  return feedGame({
    league: 'eng.1',
    away: ['BRE', 'Brentford', '13-9-11'],
    home: ['MAN', 'Manchester United', '16-10-7'],
    moneylines: [270, -105, 275],
    ...fields,
  });
}

export function eventOf(game: FeedGame) {
  const [state, completed] = STATES[game.status];
  const competitors = (['home', 'away'] as const).map((homeAway) => {
    const [abbreviation, displayName, summary] = game[homeAway];
    const side = homeAway === 'away' ? 0 : 1;
    return {
      homeAway,
      score: String(game.score?.[side] ?? 0),
      team: { id: String(side), abbreviation, displayName, ...game.looks?.[side] },
      records: summary ? [{ type: 'total', summary }] : [],
    };
  });
  const [away, home, draw] = (state === 'pre' && game.moneylines) || [];
  const odds = away
    ? [
        {
          awayTeamOdds: { moneyLine: away },
          homeTeamOdds: { moneyLine: home },
          drawOdds: draw && { moneyLine: draw },
        },
      ]
    : undefined;
  const details = game.goals?.flatMap((times, side) =>
    times.map((displayValue) => ({
      scoringPlay: true,
      clock: { displayValue },
      team: { id: String(side) },
    })),
  );
  const notes = game.note ? [{ headline: game.note }] : [];
  return {
    id: game.id,
    date: `${new Date(game.kickoff).toISOString().slice(0, 16)}Z`,
    status: { period: game.period ?? 0, type: { name: `STATUS_${game.status}`, state, completed } },
    competitions: [{ timeValid: game.timeValid ?? true, competitors, odds, details, notes }],
  };
}

export function scoreboardOf(games: FeedGame[], league: string = 'nfl'): string {
  return JSON.stringify({ leagues: [{ slug: league }], events: games.map(eventOf) });
}

const EASTERN_DAY = new Intl.DateTimeFormat('en-CA', { timeZone: 'America/New_York' });

export class ScoresFeed {
  games: FeedGame[] = [];
  /** Answers in the feed's place while it is set. */
  fault: ((response: ServerResponse) => unknown) | undefined;
  readonly requests: URL[] = [];
  private readonly files = new Map<string, (response: ServerResponse) => unknown>();
  /** Filled in once the feed listens. Until then it leads nowhere. */
  readonly env = { HUNCH_SPORTS_FEED_URL: 'off' };

  private readonly server = createServer((request, response) => {
    const url = new URL(request.url!, this.env.HUNCH_SPORTS_FEED_URL);
    this.requests.push(url);
    const answer = this.fault ?? this.files.get(url.pathname);
    if (answer) return void answer(response);

    const league = /^\/\w+\/([\w.-]+)\/scoreboard$/.exec(url.pathname)?.[1];
    const day = url.searchParams.get('dates');
    if (!league || day?.includes('-')) return void response.writeHead(league ? 400 : 404).end();
    const isShown = ({ kickoff, outsideWeek }: FeedGame) =>
      day ? EASTERN_DAY.format(kickoff).replaceAll('-', '') === day : !outsideWeek;
    const shown = this.games.filter((game) => game.league === league && isShown(game));
    response.setHeader('Content-Type', 'application/json').end(scoreboardOf(shown, league));
  });

  async start(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const { port } = this.server.address() as AddressInfo;
    this.env.HUNCH_SPORTS_FEED_URL = `http://127.0.0.1:${port}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  /** Answers for one more path, such as a crest's. Gives its address. */
  serve(path: string, answer: (response: ServerResponse) => unknown): string {
    this.files.set(path, answer);
    return this.env.HUNCH_SPORTS_FEED_URL + path;
  }

  /** Has Hunch read the feed now. */
  async sync(hunch: TestHunch) {
    return (await hunch.operator()).call('POST /api/operator/sports/sync', {});
  }

  /** Lists a game or changes one, has Hunch read the feed, and gives the game as Hunch then shows it. */
  async publish(hunch: TestHunch, game: FeedGame, news: Partial<FeedGame> = {}): Promise<GameView> {
    Object.assign(game, news);
    if (!this.games.includes(game)) this.games.push(game);
    await this.sync(hunch);
    const id = `${leagueOf(game.league).idPrefix}-${game.id}`;
    return hunch.visitor.call('GET /api/sports/games/:id', { id });
  }
}

/** Call it before `useHunch`, and give that the feed's `env`. */
export function useFeed(): ScoresFeed {
  const feed = new ScoresFeed();
  beforeAll(() => feed.start());
  afterAll(() => feed.stop());
  return feed;
}

/** So many hours from now by Hunch's clock, to the minute as the feed gives it. */
export function hoursOn(hunch: TestHunch, hours: number): number {
  return Math.ceil((hunch.deps.now() + hours * 3_600_000) / 60_000) * 60_000;
}
