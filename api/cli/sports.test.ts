import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { OWN_SCHEDULE } from '../features/feeds/scores/fixtures/saved.ts';
import { Agent } from '../testing/agent.ts';
import { buildServer, runHunch, serveHunch } from '../testing/process.ts';
import { feedGame, scoreboardOf } from '../testing/scores-feed.ts';
import { scratchDatabase, scratchFolder } from '../testing/scratch.ts';

beforeAll(buildServer);

async function saved(content: string): Promise<string> {
  const file = join(await scratchFolder(), 'saved');
  await writeFile(file, content);
  return file;
}

describe.skipIf(process.platform === 'win32')('sports import', { timeout: 180_000 }, () => {
  test('works beside a running server, and opens only the games still to come', async () => {
    const { uri } = await scratchDatabase();
    const env = { HUNCH_DATA_DIR: await scratchFolder(), MONGODB_URI: uri };
    const visitor = new Agent(await serveHunch(env));
    const games = [1, -1, 8].map((days) => feedGame({ kickoff: Date.now() + days * 86_400_000 }));

    expect(await runHunch(['sports', 'import', await saved(scoreboardOf(games))], env)).toEqual({
      code: 0,
      stdout: expect.stringMatching(/^Imported 3 games: 3 new, 0 updated, 0 unchanged/),
      stderr: expect.stringMatching(/^Read 3 games from .*\nStored 3 of 3\n$/),
    });
    const listed = await visitor.call('GET /api/sports/games');
    expect(listed.map(({ market }) => market?.status)).toEqual(['active', undefined, undefined]);
  });

  test('names what is wrong with a file before it touches any data', async () => {
    const env = { HUNCH_DATA_DIR: await scratchFolder() };
    const file = await saved(OWN_SCHEDULE.replace('16:25', 'late'));

    expect(await runHunch(['sports', 'import', file], env)).toEqual({
      code: 1,
      stdout: '',
      stderr: `Nothing was imported from ${file}. Line 4: gametime is "late", but it must be a US Eastern time, as 13:00.\n`,
    });
    expect((await runHunch(['sports', 'import', `${file}.csv`], env)).stderr).toContain(
      'no such file',
    );
  });
});
