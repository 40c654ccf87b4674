import manifest from '../../../../../package.json' with { type: 'json' };
import type { Settings } from '../../../../platform/config/settings.ts';
import { leagueOf } from '../../../../shared/markets/leagues.ts';
import type { Sport } from '../../../../shared/markets/sports.ts';
import { MAX_SOURCE_MB } from './file.ts';
import { UnreadableError, type Reading } from './report.ts';
import { readScoreboard } from './scoreboard.ts';

const TIMEOUT_MS = 10_000;
/** Above this, ESPN silently gives 25 games. */
const MOST_GAMES = '500';

/** No reply came, or one with an error's status. */
export class UnreachableError extends Error {
  constructor(
    message: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

export interface BoardRequest {
  baseUrl: string;
  /** The Hunch that is asking. */
  site: Pick<Settings, 'publicUrl' | 'port'>;
  sport: Sport;
  /** A day in US Eastern time, as `2025-09-07`. Without it, the feed gives its current week. */
  day?: string | undefined;
  stopping: AbortSignal;
  timeoutMs?: number;
}

function urlOf({ baseUrl, sport, day }: BoardRequest): string {
  const league = leagueOf(sport);
  const query = new URLSearchParams({
    ...(day && { dates: day.replaceAll('-', '') }),
    ...league.query,
    limit: MOST_GAMES,
  });
  return `${baseUrl}/${league.discipline}/${league.slug}/scoreboard?${query.toString()}`;
}

/** ESPN refuses some requests that give no version and address, or that pose as a browser. */
function userAgentOf({ publicUrl, port }: BoardRequest['site']): string {
  return `Hunch/${manifest.version} (+${publicUrl ?? `http://localhost:${port}`})`;
}

async function download(request: BoardRequest, signal: AbortSignal): Promise<string> {
  const headers = { 'User-Agent': userAgentOf(request.site), Accept: 'application/json' };
  const response = await fetch(urlOf(request), { headers, signal });
  if (!response.ok) {
    await response.body?.cancel();
    const seconds = Number(response.headers.get('Retry-After')) || 0;
    throw new UnreachableError(`It answered with HTTP status ${response.status}.`, seconds * 1000);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_SOURCE_MB * 2 ** 20) {
      throw new UnreadableError(`It is larger than ${MAX_SOURCE_MB} MB.`);
    }
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Throws an `UnreachableError` or an `UnreadableError`. Neither holds the URL, which may hold a key. */
export async function fetchScoreboard(request: BoardRequest): Promise<Reading> {
  const { sport, stopping, timeoutMs = TIMEOUT_MS } = request;
  const timeout = AbortSignal.timeout(timeoutMs);
  const text = await download(request, AbortSignal.any([stopping, timeout])).catch(
    (error: unknown) => {
      if (error instanceof UnreachableError || error instanceof UnreadableError) throw error;
      if (timeout.aborted) throw new UnreachableError(`It took over ${timeoutMs / 1000} s.`);
      const code = (error as { cause?: { code?: string } }).cause?.code ?? 'no reply';
      throw new UnreachableError(`It could not be reached (${code}).`);
    },
  );
  return readScoreboard(text, sport);
}
