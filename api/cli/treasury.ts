import { resolve } from 'node:path';
import { isAnyServerUp } from '../features/controls/index.ts';
import { rotateTreasury } from '../features/treasury/index.ts';
import { StartupError } from '../platform/startup-error.ts';
import { openDeps } from '../services.ts';
import { toDecimal } from '../shared/money.ts';
import { readOrCreateKeyFile } from '../solana/key-file.ts';
import { withExistingHunch } from './attach.ts';
import type { Invocation } from './invocation.ts';

export async function rotateKey(invocation: Invocation, typed: string): Promise<void> {
  const file = resolve(typed);
  const { key, handover } = await withExistingHunch(invocation, async (db, settings) => {
    if (await isAnyServerUp(db, invocation.signal)) {
      throw new StartupError('Hunch is running. Stop every server first.');
    }
    const key = await readOrCreateKeyFile(file, 'The new key');
    const { deps, close } = await openDeps(settings);
    return { key, handover: await rotateTreasury(deps, key).finally(close) };
  });
  console.log(
    [
      `The treasury is now ${key.publicKey.toBase58()}.`,
      `1. Keep a copy of ${file}, and set HUNCH_TREASURY_KEY_FILE to it.`,
      `2. Start Hunch. It sweeps the ${toDecimal(handover.amount)} USDC at ${handover.address}, and goes on watching every old address.`,
      '3. Take a backup. Those from before know nothing of the new treasury.',
      'The SOL at the old address stays there, and is yours to move.',
    ].join('\n'),
  );
}
