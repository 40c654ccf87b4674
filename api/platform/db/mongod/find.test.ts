import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../testing/scratch.ts';
import { findMongod } from './find.ts';

/** What `create --yes --quiet --prefix PREFIX` leaves behind. */
const INSTALL = '/bin/mkdir -p "$5/bin"; /bin/cp "$0" "$5/bin/mongod"; echo "$@" >> "$0.calls"';

async function machineWith(programs: Record<string, string>) {
  const home = await scratchFolder();
  const bin = join(home, 'bin');
  await mkdir(bin);
  const add = (name: string, script: string) =>
    writeFile(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  for (const [name, script] of Object.entries(programs)) await add(name, script);
  const download = vi.fn(() => Promise.reject<string>(new Error('no network')));
  return { bin, add, search: { env: { PATH: bin, XDG_CACHE_HOME: home }, download } };
}

describe.skipIf(process.platform === 'win32')('finding mongod', () => {
  test('the chosen one comes first, then the one on PATH', async () => {
    const { bin, search } = await machineWith({ mongod: '', chosen: '', micromamba: INSTALL });
    expect(await findMongod(join(bin, 'chosen'), search)).toBe(join(bin, 'chosen'));
    expect(await findMongod(undefined, search)).toBe(join(bin, 'mongod'));
    await expect(findMongod(bin, search)).rejects.toThrow('HUNCH_MONGOD is');
  });

  test('conda-forge is asked once, however many want it', async () => {
    const { bin, search } = await machineWith({ mamba: INSTALL });
    const found = await Promise.all([1, 2, 3].map(() => findMongod(undefined, search)));
    expect(new Set([...found, await findMongod(undefined, search)]).size).toBe(1);
    expect(await readFile(join(bin, 'mamba.calls'), 'utf8')).toMatch(/^create .*conda-forge.*\n$/);
    expect(search.download).not.toHaveBeenCalled();
  });

  test('an installation that was cut short is made again', async () => {
    const { bin, add, search } = await machineWith({ conda: `${INSTALL}; exec /bin/sleep 60` });
    const stop = new AbortController();
    const interrupted = findMongod(undefined, { ...search, signal: stop.signal });
    await expect.poll(() => existsSync(join(bin, 'conda.calls'))).toBe(true);
    stop.abort();
    await expect(interrupted).rejects.toThrow('aborted');

    await add('conda', INSTALL);
    expect(await readFile(await findMongod(undefined, search), 'utf8')).not.toContain('sleep');
    expect(search.download).not.toHaveBeenCalled();
  });

  test('the official download comes last', async () => {
    const { bin, search } = await machineWith({ micromamba: 'exit 1', downloaded: '' });
    search.download.mockResolvedValue(join(bin, 'downloaded'));
    expect(await findMongod(undefined, search)).toBe(join(bin, 'downloaded'));
  });

  test('when all fail, one line gives each reason and says what to install', async () => {
    const { search } = await machineWith({ micromamba: 'echo "no such package" >&2; exit 1' });
    await expect(findMongod(undefined, search)).rejects.toThrow(
      /^[^\n]*micromamba: no such package; mongodb.org: no network\)\. Install MongoDB 8[^\n]*$/,
    );
  });
});
