import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { withSettingsFile } from './setting-sources.ts';
import { readSettings, SETTING_NAMES } from './settings.ts';

async function fileWith(content: string | Buffer): Promise<string> {
  const file = join(await scratchFolder(), 'file');
  await writeFile(file, content);
  return file;
}

test('a secret is read from its file, and an empty file leaves it unset', async () => {
  const settings = readSettings({
    MONGODB_URI_FILE: await fileWith('\uFEFFmongodb://db.example/hunch\r\n'),
    HUNCH_SMTP_URL_FILE: await fileWith('\n'),
  });
  expect(settings).toMatchObject({ mongoUri: 'mongodb://db.example/hunch', smtpUrl: undefined });
});

test("a secret's file that will not do is explained, and never quoted", async () => {
  const refusalOf = (env: Record<string, string>) => expect(() => readSettings(env));
  refusalOf({ SOLANA_RPC_URL_FILE: 'https://node.example/sesame' }).toThrow(
    /^The file that SOLANA_RPC_URL_FILE names cannot be read \(ENOENT\)\.$/,
  );
  refusalOf({ SOLANA_RPC_URL_FILE: await fileWith('sesame') }).toThrow(/^SOLANA_RPC_URL is set, /);
  refusalOf({ MONGODB_URI_FILE: await fileWith('') }).toThrow(/MONGODB_URI_FILE names is empty/);
  refusalOf({ MONGODB_URI_FILE: await fileWith('mongodb://a\nmongodb://b') }).toThrow(/one line/);
  refusalOf({ MONGODB_URI_FILE: await fileWith('x'.repeat(70_000)) }).toThrow(/larger than 64 KB/);
  refusalOf({ MONGODB_URI_FILE: await fileWith(Buffer.from('x', 'utf16le')) }).toThrow(/UTF-8/);
  refusalOf({ HUNCH_SESSION_SECRET: 'a', HUNCH_SESSION_SECRET_FILE: await fileWith('b') }).toThrow(
    /but not both/,
  );
});

test('a file of settings lies under the environment, and its paths start from its folder', async () => {
  const lines = [
    '\uFEFF# A comment',
    'export PORT = 81 # and another',
    'HOST=0.0.0.0',
    'HUNCH_MAIL_FROM="Hunch #1 <a@b.example>"',
    "HUNCH_SOCIAL_URL='https://chat.example/#hunch'",
    'HUNCH_ONRAMP_URL=https://buy.example/?a=b#c',
    'HUNCH_DRAIN_SECONDS= # none yet',
    'HUNCH_DATA_DIR=data',
    'HUNCH_MONGOD=bin/mongod',
  ];
  const file = await fileWith(lines.join('\r\n'));
  expect(readSettings(withSettingsFile({ HOST: '::1' }, file, SETTING_NAMES))).toMatchObject({
    port: 81,
    host: '::1',
    mailFrom: 'Hunch #1 <a@b.example>',
    socialUrl: 'https://chat.example/#hunch',
    onRampUrl: 'https://buy.example/?a=b#c',
    drainSeconds: 0,
    dataDir: join(dirname(file), 'data'),
    mongodPath: join(dirname(file), 'bin', 'mongod'),
  });
});

test.each([
  ['PORT=1\nsesame', /^Line 2 of .* must have the form NAME=value/],
  ['HOST="open', /^Line 1 of .* must have the form/],
  ['SOLANA_CLUSTR=devnet', /^Line 1 of .* names no setting \(SOLANA_CLUSTR\)/],
  ['c2VzYW1l==', /^Line 1 of .* names no setting\. /],
  [Buffer.from('HUNCH_DATA_DIR=données', 'latin1'), /^Line 1 of .* is not UTF-8/],
  ['HUNCH_DATA_DIR=“data”', /^Line 1 of .* has curly quotes/],
  ['PORT=1\nPORT=2', /^Line 2 of .* sets PORT a second time/],
  ['# Nothing', /holds no setting/],
])('a file of settings with %j is refused', async (text, message) => {
  const file = await fileWith(text);
  expect(() => withSettingsFile({}, file, SETTING_NAMES)).toThrow(message);
});
