import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Keypair } from '@solana/web3.js';
import bs58 from 'bs58';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch.ts';
import { readKeyFile } from './key-file.ts';

const { publicKey, secretKey } = Keypair.fromSeed(new Uint8Array(32).fill(123));
const LIST = JSON.stringify([...secretKey]);

async function read(content: string | Buffer): Promise<Keypair> {
  const file = join(await scratchFolder(), 'key.json');
  await writeFile(file, content);
  return readKeyFile(file);
}

test('a key that an editor has laid out anew is the same key', async () => {
  const saved = `\uFEFF${LIST.replaceAll(',', ',\r\n  ')}\r\n`;
  expect((await read(saved)).publicKey).toEqual(publicKey);
});

test.each<[string, string | Buffer]>([
  ['it is empty', ''],
  ['it is cut short', LIST.slice(0, 90)],
  ['is not UTF-8 text', Buffer.from(LIST, 'utf16le')],
  ['an address', publicKey.toBase58()],
  ['a key in base58', bs58.encode(secretKey)],
  ['a recovery phrase', 'apple '.repeat(12)],
  ['does not begin with [', `// The treasury\n${LIST}`],
  ['more than numbers', LIST.replace('123', 'null')],
  ['a length of 32', JSON.stringify([...secretKey.slice(0, 32)])],
  ['place 1 is not from 0 to 255', LIST.replace('123', '1233')],
  ['a number has been changed', LIST.replace('123', '124')],
])('a file is refused with "%s", and never quoted', async (cause, content) => {
  const refusal = expect(read(content)).rejects;
  await refusal.toThrow(cause);
  await refusal.not.toThrow(/123,|apple/);
});
