import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { StartupError } from '../startup-error.ts';
import { readOrCreate } from '../system/files.ts';
import type { Settings } from './settings.ts';

/** The setting, or else a secret that is made once and kept in the data folder. */
export async function sessionSecretOf(settings: Settings): Promise<string> {
  if (settings.sessionSecret !== undefined) return settings.sessionSecret;
  const file = join(settings.dataDir, 'session-secret');
  const secret = (await readOrCreate(file, () => randomBytes(32).toString('base64url'))).trim();
  if (secret === '') throw new StartupError(`${file} is empty. Delete it to have a new one made.`);
  return secret;
}
