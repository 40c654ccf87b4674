import { randomBytes } from 'node:crypto';
import { readdir, readFile, stat, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { mongo } from 'mongoose';
import { expect, test } from 'vitest';
import { FORMAT_VERSION } from '../migrations/index.ts';
import { readSettings } from '../platform/config/settings.ts';
import { scratchFolder } from '../testing/scratch.ts';
import type { Header, Part } from './file.ts';
import { checkBackup } from './check.ts';
import { writeBackupFile } from './write-file.ts';

const HEADER: Header = {
  takenAt: new Date(0),
  formatVersion: FORMAT_VERSION,
  cluster: 'localnet',
  genesisHash: 'genesis',
  depositAddress: 'treasury',
  ledgerHead: { seq: 0, hash: '0' },
};
const FIRST_LINE = 'HUNCH BACKUP 2\n';

async function* parts(header: Partial<Header> = {}, text = 'first'): AsyncGenerator<Part> {
  yield await Promise.resolve({ kind: 'header' as const, value: { ...HEADER, ...header } });
  yield { kind: 'collection', value: { name: 'things', options: {}, indexes: [] } };
  yield { kind: 'row', value: mongo.BSON.serialize({ _id: 1, text }) };
}

async function written(header?: Partial<Header>, text?: string) {
  const folder = await scratchFolder();
  const file = join(folder, 'backup');
  await writeBackupFile(file, parts(header, text));
  return { folder, file, bytes: await readFile(file) };
}

const check = (file: string) => checkBackup(file, readSettings({}));
const joined = (a: Buffer | string, b: Buffer | string) =>
  Buffer.concat([Buffer.from(a), Buffer.from(b)]);
const repacked = (bytes: Buffer, change: (text: string) => string) => {
  const text = gunzipSync(bytes.subarray(FIRST_LINE.length)).toString('latin1');
  return joined(FIRST_LINE, gzipSync(Buffer.from(change(text), 'latin1')));
};

test('a file is private, and reads back with a row that spans several chunks', async () => {
  const { file } = await written({}, randomBytes(1_500_000).toString('hex'));
  expect(await check(file)).toEqual({
    files: [file],
    header: HEADER,
    rows: 1,
    withPracticeChain: false,
  });
  if (process.platform !== 'win32') expect((await stat(file)).mode & 0o777).toBe(0o600);
});

test('a file that is cut at any byte is called cut short', async () => {
  const { file, bytes } = await written();
  for (let length = bytes.length - 1; length > 0; length -= 1) {
    await truncate(file, length);
    await expect(check(file), `at ${length}`).rejects.toThrow('is cut short');
  }
});

test.each<[string, (bytes: Buffer) => Buffer | string, RegExp]>([
  ['empty', () => '', /is empty/],
  ['foreign', () => 'date,amount\n', /was not written by hunch backup\. .*encrypted/],
  ['blank', (bytes) => bytes.fill(0), /its beginning is blank/],
  ['given a line ending', (bytes) => joined(bytes, '\n'), /added to it after byte \d+/],
  ['joined to another', (bytes) => joined(bytes, bytes), /added to it after byte \d+/],
  ['packed again', (bytes) => gzipSync(bytes), /gzip file.*unpack it first/],
  ['saved as text', (bytes) => joined('\ufeff', bytes), /saved or copied as text/],
  ['of a newer layout', () => 'HUNCH BACKUP 3\n', /newer Hunch/],
  ['spoiled', (bytes) => bytes.fill(0xff, 60, 64), /is damaged/],
  ['edited', (bytes) => repacked(bytes, (text) => text.replace('first', 'frost')), /checksum/],
  ['doubled', (bytes) => repacked(bytes, (text) => text + text), /goes on after its end/],
])('a file that is %s is refused, with the cause', async (_, change, cause) => {
  const { file, bytes } = await written();
  await writeFile(file, change(bytes));
  await expect(check(file)).rejects.toThrow(cause);
});

test('parts that could not be put back in their order are refused', async () => {
  const { file } = await written();
  async function* twice() {
    yield* parts();
    yield* parts();
  }
  await writeBackupFile(file, twice());
  await expect(check(file)).rejects.toThrow('a part is out of order');
});

test('a newer format, another cluster, a folder and a missing file are refused', async () => {
  const newer = await written({ formatVersion: FORMAT_VERSION + 1 });
  await expect(check(newer.file)).rejects.toThrow(/format version \d+, .* Upgrade Hunch/);
  const real = await written({ cluster: 'mainnet-beta' });
  await expect(check(real.file)).rejects.toThrow('from mainnet-beta, but SOLANA_CLUSTER is local');
  await expect(check(real.folder)).rejects.toThrow('holds no continuous backup');
  await expect(check(join(real.folder, 'none'))).rejects.toThrow('there is no such file');
});

test('a write that fails keeps the earlier backup, and only a backup is ever replaced', async () => {
  const { folder, file, bytes } = await written();
  async function* failing() {
    yield* parts();
    throw new Error('The database went away');
  }
  await expect(writeBackupFile(file, failing())).rejects.toThrow('The database went away');
  expect(await readdir(folder)).toEqual(['backup']);
  expect(await readFile(file)).toEqual(bytes);

  await writeBackupFile(file, parts({ takenAt: new Date(1) }));
  expect((await check(file)).header.takenAt).toEqual(new Date(1));
  await writeFile(file, '[1, 2, 3]');
  await expect(writeBackupFile(file, parts())).rejects.toThrow('exists and is not a backup');
  await expect(writeBackupFile(join(folder, 'a', 'b'), parts())).rejects.toThrow('no folder');
});
