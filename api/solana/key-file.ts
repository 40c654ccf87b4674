import { Keypair } from '@solana/web3.js';
import { readNamedFile } from '../platform/config/named-file.ts';
import { StartupError } from '../platform/startup-error.ts';
import { readOrCreate } from '../platform/system/files.ts';

const KEY_BYTES = 64;
const SETTING = 'HUNCH_TREASURY_KEY_FILE';

function whyNoList(text: string): string {
  if (text === '') return 'it is empty';
  if (/^"?\w{32,44}"?$/.test(text)) return 'it holds an address, which cannot sign';
  if (/^"?\w{86,88}"?$/.test(text)) return 'it holds a key in base58, as a wallet exports one';
  if (/^([a-z]+\s+){11,}[a-z]+$/i.test(text)) return 'it holds a recovery phrase';
  if (!text.startsWith('[')) return 'it does not begin with [';
  return text.includes(']')
    ? 'it has more than numbers and a comma between each two'
    : 'it is cut short';
}

/** The key, or else what is wrong with the text. A parser's own message would quote a part of it. */
function keyIn(text: string): Keypair | string {
  if (!/^\[\s*[\d.e+]+(\s*,\s*[\d.e+]+)*\s*\]$/i.test(text)) return whyNoList(text);
  const bytes = text.slice(1, -1).split(',').map(Number);
  if (bytes.length !== KEY_BYTES) return `its list has a length of ${bytes.length}`;
  const wrong = bytes.findIndex((byte) => !Number.isInteger(byte) || byte > 255);
  if (wrong >= 0) return `its number at place ${wrong + 1} is not from 0 to 255`;
  try {
    return Keypair.fromSecretKey(Uint8Array.from(bytes));
  } catch {
    return 'its two halves do not belong together, so a number has been changed';
  }
}

export function readKeyFile(path: string, name = SETTING): Keypair {
  const key = keyIn(readNamedFile(path, name).trim());
  if (typeof key !== 'string') return key;
  throw new StartupError(
    `${name}: ${path} is not a Solana CLI key file, a JSON list of ${KEY_BYTES} bytes: ${key}`,
  );
}

export async function readOrCreateKeyFile(path: string, name = SETTING): Promise<Keypair> {
  await readOrCreate(path, () => JSON.stringify([...Keypair.generate().secretKey]));
  return readKeyFile(path, name);
}
